// One file of an exercise: its editor, kept in step with the disk and the drafts.
import { choicesOf, rivalsOf, unsavedInWords } from "#lab/choices.js";
import { Editor } from "#lab/editor.js";
import { whenChanged } from "#lab/forms.js";
import { OpenFile } from "#lab/open_file.js";
import { fill, html } from "#report/dom.js";

/**
 * @typedef {object} TabListener
 * @property {() => void} changed The text, or whether it is saved.
 * @property {(line: number, wasPicked: boolean) => void} moved
 * @property {() => Promise<void>} check
 * @property {() => void} picked
 */

export class FileTab {
  choices = html("div", { class: "conflict" });
  #listener;

  /**
   * @param {string} exercise
   * @param {string} name From the exercise's folder.
   * @param {TabListener} listener
   */
  constructor(exercise, name, listener) {
    this.#listener = listener;
    this.file = new OpenFile(exercise, name);
    this.button = html("button", { click: listener.picked, title: this.file.subject });
    this.editor = new Editor(this.file.subject, {
      typed: (text) => {
        this.file.type(text);
        listener.changed();
      },
      moved: listener.moved,
    });
  }

  get label() {
    return this.file.name.replace(/.*\//, "");
  }

  get stateInWords() {
    const { isLoaded, exists, isEditable } = this.file;
    const saved = isEditable ? "✓ saved" : "read-only: save it as UTF-8 to edit it here";
    return unsavedInWords([this.file]) || (exists ? saved : isLoaded ? "no such file yet" : "");
  }

  /** No key can come between the two steps, and be taken for an edit of the new text. */
  async reload() {
    await this.file.reload();
    this.show();
  }

  show() {
    const { file } = this;
    if (file.isLoaded) {
      this.editor.show(file.text, file.isEditable);
    }
    const rivals = rivalsOf(file);
    this.#showLabel(`${this.label}${rivals ? " ▲" : file.isEdited ? " ●" : ""}`);
    this.#showChoices(rivals);
  }

  #showLabel = whenChanged((/** @type {string} */ label) => fill(this.button, label));

  #showChoices = whenChanged((/** @type {ReturnType<typeof rivalsOf>} */ _rivals) => {
    const chosen = () => {
      this.#listener.changed();
      this.editor.focus();
    };
    const saveMine = async () => {
      const isSaved = await this.file.write(true);
      chosen();
      return isSaved && this.#listener.check();
    };
    fill(this.choices, ...choicesOf(this.file, this.file.subject, { saveMine, chosen }));
    for (const side of this.choices.querySelectorAll("pre")) {
      side.scrollTop = (side.querySelector("mark")?.offsetTop ?? 0) - 24;
    }
  });

  download() {
    const href = URL.createObjectURL(new Blob([this.file.text]));
    html("a", { href, download: this.label }).click();
    URL.revokeObjectURL(href);
  }
}
