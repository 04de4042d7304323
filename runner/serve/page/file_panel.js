// An exercise's files, with a tab for each: its own, its headers, and a project's notes.
import { allDrafts } from "#lab/drafts.js";
import { FileTab } from "#lab/file_tab.js";
import { whenChanged } from "#lab/forms.js";
import { messageOf } from "#lab/server.js";
import { fill, html } from "#report/dom.js";
import { linesOf } from "#report/findings.js";

/**
 * @typedef {Omit<import("#lab/file_tab.js").TabListener, "picked">
 *     & { tell(message: string): void }} FileListener
 */

export class FilePanel {
  #exercise;
  #listener;
  /** @type {Map<string, FileTab>} */
  #tabs = new Map();
  /** @type {string[]} The headers that the saved file includes, and that are there. */
  #headers = [];
  #active;
  #buttons = html("span", { class: "tabs", role: "group", "aria-label": "Files" });
  #state = html("span", { class: "state" });
  #pane = html("div", { class: "pane" });

  /**
   * @param {string} exercise
   * @param {FileListener} listener
   */
  constructor(exercise, listener) {
    this.#exercise = exercise;
    this.#listener = listener;
    this.main = this.#tab(`${exercise.replace(/.*\//, "")}.cu`);
    this.#active = this.main;
    const reset = `Puts back the ${exercise.startsWith("projects/") ? "baseline" : "starter"}, and keeps a backup`;
    const bar = html(
      "div",
      { class: "toolbar" },
      this.#buttons,
      html("button", { click: () => this.#reset(), title: reset }, "Reset"),
      html("button", { click: () => this.#active.download() }, "Download"),
      html(
        "button",
        { class: "primary", click: listener.check, "aria-keyshortcuts": "Control+Enter" },
        "Check ",
        html("kbd", {}, "Ctrl+Enter"),
      ),
    );
    this.element = html(
      "section",
      { class: "file", "aria-label": "Your code" },
      bar,
      this.#pane,
      html(
        "div",
        { class: "foot" },
        this.#state,
        html("span", { id: "editor-keys" }, "Esc, Tab leaves the editor"),
      ),
    );
    this.#open(this.main);
  }

  /** @returns {[string, FileTab][]} What a check reads, by the names that its findings use. */
  get #sources() {
    return [["", this.main], ...[...this.#tabs].filter(([name]) => this.#headers.includes(name))];
  }

  /** Of all that a check reads; null while any of it is edited. */
  get savedVersion() {
    const files = this.#sources.map(([, { file }]) => file);
    const isSaved = files.every((file) => file.exists && !file.isEdited);
    return isSaved ? files.map(({ saved }) => saved.version).join() : null;
  }

  /** @param {Checked["texts"]} texts Whether these are just what the editors hold. */
  holds(texts) {
    return (
      this.#sources.length === Object.keys(texts).length &&
      this.#sources.every(
        ([name, { file }]) => name in texts && linesOf(texts[name] ?? "").join("\n") === file.text,
      )
    );
  }

  /** @param {Pick<Exercise, "headers" | "notes">} exercise */
  async reload({ headers, notes }) {
    await this.main.reload();
    // A header that is included and not there yet gets a tab too, in which to write it.
    const included = [
      ...this.main.file.saved.text.matchAll(/^\s*#\s*include\s*"([\w.-]+\.cuh)"/gm),
    ];
    const drafted = allDrafts().filter(
      ({ view, subject }) => view === `exercise/${this.#exercise}` && !subject.includes("#"),
    );
    const names = new Set([
      this.main.file.name,
      ...headers.toSorted(),
      ...included.map(([, name = ""]) => name),
      ...(notes ? [notes] : []),
      ...drafted.map(({ subject }) => subject.replace(/^[^/]*\//, "")),
    ]);
    for (const name of [...names].slice(1)) {
      await this.#tab(name).reload();
    }
    this.#headers = headers;
    for (const [name, tab] of this.#tabs) {
      if (!names.has(name) && !tab.file.isEdited && tab !== this.#active) {
        tab.editor.close();
        this.#tabs.delete(name);
      }
    }
  }

  /** @returns {Promise<boolean>} False if a file has a conflict, whose tab is then open. */
  async save() {
    for (const tab of this.#tabs.values()) {
      if (!(await tab.file.write())) {
        this.#open(tab);
        return false;
      }
    }
    return true;
  }

  show() {
    for (const tab of this.#tabs.values()) {
      tab.show();
      tab.button.ariaPressed = String(tab === this.#active);
    }
    this.#showButtons([...this.#tabs.keys()]);
    this.#showState(this.#active.stateInWords);
  }

  #showButtons = whenChanged((/** @type {string[]} */ names) =>
    fill(this.#buttons, ...names.map((name) => this.#tab(name).button)),
  );

  #showState = whenChanged((/** @type {string} */ state) => fill(this.#state, state));

  /** @param {Checked} checked Of the texts that the editors hold. */
  showFindings({ result, texts }) {
    const surroundings = { texts, goTo: this.goTo };
    for (const [name, { editor }] of this.#sources) {
      editor.showFindings(result.findings, name || null, surroundings);
    }
  }

  /**
   * @param {number} line
   * @param {string | null} header
   */
  goTo = (line, header) => {
    const tab = header ? this.#tabs.get(header) : this.main;
    if (tab) {
      this.#open(tab);
      tab.editor.goTo(line);
    }
  };

  focus() {
    this.#active.editor.focus();
  }

  close() {
    for (const { editor } of this.#tabs.values()) {
      editor.close();
    }
  }

  /** @param {string} name */
  #tab(name) {
    /** @type {FileTab} */
    const tab =
      this.#tabs.get(name) ??
      new FileTab(this.#exercise, name, {
        ...this.#listener,
        moved: (line, wasPicked) => tab === this.main && this.#listener.moved(line, wasPicked),
        picked: () => {
          this.#open(tab);
          tab.editor.focus();
        },
      });
    this.#tabs.set(name, tab);
    return tab;
  }

  /** @param {FileTab} tab */
  #open(tab) {
    if (!this.#pane.contains(tab.choices)) {
      this.#active = tab;
      fill(this.#pane, tab.choices, tab.editor.element);
      this.show();
    }
  }

  async #reset() {
    this.#open(this.main);
    this.#listener.tell(
      await this.main.file.reset().then(
        (isDone) =>
          isDone
            ? "The file is as it began. Yours is kept in .labrun/backups, and Ctrl+Z brings it back."
            : "✗ Not reset: the file has just changed on disk. Look at it first.",
        (failure) => `✗ Not reset. ${messageOf(failure)}`,
      ),
    );
    this.focus();
  }
}
