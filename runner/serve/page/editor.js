// The code editor: CodeMirror, set up for CUDA.
import { cuda } from "#lab/cuda_language.js";
import { margin, showCounts, showFindings } from "#lab/margin.js";
import {
  bracketMatching,
  Compartment,
  classHighlighter,
  defaultKeymap,
  EditorState,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  history,
  historyKeymap,
  indentOnInput,
  indentWithTab,
  keymap,
  lineNumbers,
  searchKeymap,
  syntaxHighlighting,
} from "#lab/third_party/codemirror.js";

/**
 * The one change that turns a text into another, so that the cursor stays where it can.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) {
    start += 1;
  }
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) {
    tail += 1;
  }
  return { from: start, to: before.length - tail, insert: after.slice(start, after.length - tail) };
}

export class Editor {
  #view;
  #lock = new Compartment();
  #history = new Compartment();
  #hasStarted = false;

  /**
   * @param {string} name Of the file, for screen readers and for its language.
   * @param {{ typed(text: string): void, moved(line: number, wasPicked: boolean): void }} listener
   */
  constructor(name, listener) {
    this.#view = new EditorView({
      extensions: [
        margin,
        lineNumbers({
          domEventHandlers: {
            click: (view, block) => {
              this.goTo(view.state.doc.lineAt(block.from).number);
              return true;
            },
          },
        }),
        name.endsWith(".md") ? [] : cuda,
        syntaxHighlighting(classHighlighter),
        this.#history.of([]),
        indentOnInput(),
        bracketMatching(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        EditorView.lineWrapping,
        // Ctrl+Enter checks, on the whole page, so here it must not open a line.
        keymap.of([
          { key: "Ctrl-Enter", run: () => true },
          { key: "Meta-Enter", run: () => true },
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
          indentWithTab,
        ]),
        EditorView.contentAttributes.of({ "aria-label": name, "aria-describedby": "editor-keys" }),
        this.#lock.of(EditorState.readOnly.of(true)),
        EditorView.updateListener.of((update) => {
          if (update.transactions.some((each) => each.isUserEvent("reload"))) {
            return;
          }
          if (update.docChanged) {
            listener.typed(update.state.doc.toString());
          } else if (update.selectionSet) {
            listener.moved(
              this.line,
              update.transactions.some((each) => each.isUserEvent("select.line")),
            );
          }
        }),
      ],
    });
  }

  get element() {
    return this.#view.dom;
  }

  /** Where the cursor is. */
  get line() {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /**
   * Undo brings back the text that this replaces, but does not go back beyond the first.
   * @param {string} text
   * @param {boolean} editable
   */
  show(text, editable) {
    const before = this.#view.state.doc.toString();
    if (before !== text || editable === this.#view.state.readOnly) {
      this.#view.dispatch({
        changes: difference(before, text),
        effects: this.#lock.reconfigure(EditorState.readOnly.of(!editable)),
        userEvent: "reload",
      });
    }
    if (!this.#hasStarted) {
      this.#hasStarted = true;
      this.#view.dispatch({ effects: this.#history.reconfigure(history()) });
    }
  }

  /** @param {number} line */
  goTo = (line) => {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.#view.dispatch({
      selection: { anchor },
      userEvent: "select.line",
      effects: EditorView.scrollIntoView(anchor, { yMargin: 120 }),
    });
    this.#view.focus();
  };

  /**
   * @param {Finding[]} findings
   * @param {string | null} header That this is the editor of.
   * @param {import("#report/findings.js").Surroundings} surroundings
   */
  showFindings(findings, header, surroundings) {
    showFindings(this.#view, findings, header, surroundings);
  }

  /** @param {LineCost[]} lines */
  showCounts(lines) {
    showCounts(this.#view, lines, this.goTo);
  }

  focus() {
    this.#view.focus();
  }

  close() {
    this.#view.destroy();
  }
}
