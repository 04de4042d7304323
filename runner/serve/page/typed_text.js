// A text that a student can type in, be it a file or an entry of the notebook: what is saved, what
// has been typed since, and the drafts that other tabs have left.
import { allDrafts, keepDraft, retireDraft } from "#lab/drafts.js";
import { thisTab } from "#lab/tab.js";

/** @typedef {Draft & { text: string }} TextDraft */

export class TypedText {
  /** @type {Saved} */
  saved = { text: "", version: "" };
  isLoaded = false;

  #view;
  /** Another tab's draft takes the saved text's place only if it is newer than this. */
  #lastActed = 0;
  /** @type {string | null} The version that this tab saved, while all since is its own typing. */
  #ownVersion = null;

  /**
   * @param {string} subject
   * @param {string} view Of the page, as an address has it after '#'.
   */
  constructor(subject, view) {
    this.subject = subject;
    this.#view = view;
  }

  get #drafts() {
    return this.isLoaded ? allDrafts().filter(({ subject }) => subject === this.subject) : [];
  }

  /** This tab's own; or else the newest that goes on from what is saved, so that tabs keep step. */
  get #shown() {
    const drafts = this.#drafts;
    return (
      drafts.find(({ tab }) => tab === thisTab) ??
      drafts.find(({ base, time }) => base === this.saved.version && time > this.#lastActed)
    );
  }

  get text() {
    return this.#shown?.text ?? this.saved.text;
  }

  get isEdited() {
    return this.text !== this.saved.text;
  }

  /** What is saved has changed under the typing. */
  get hasConflict() {
    return this.isEdited && this.#shown?.base !== this.saved.version;
  }

  /** The other drafts, for the student to take or to set aside. */
  get offers() {
    const [shown, { text }] = [this.#shown, this];
    return this.#drafts.filter(
      (draft) => draft.tab !== shown?.tab && draft.text !== text && draft.text !== this.saved.text,
    );
  }

  /** A save would replace nothing but this tab's last one, so that needs no backup. */
  get continuesOwnSave() {
    return this.#ownVersion === this.saved.version;
  }

  /** @param {Saved} saved As the workspace has it now. */
  follow(saved) {
    const [shown, before] = [this.#shown, this.saved];
    this.saved = saved;
    this.isLoaded = true;
    const hasNewLineEnds = before.version !== saved.version && before.text === saved.text;
    if (hasNewLineEnds && shown?.tab === thisTab && shown.base === before.version) {
      this.#keep(shown.text, saved.version);
    }
    for (const draft of this.#drafts.filter(({ text }) => text === saved.text)) {
      if (draft.tab === thisTab) {
        this.#keep(draft.text, saved.version);
      } else {
        this.#retireLater(draft);
      }
    }
  }

  /** @param {string} text All of it, as it now is. */
  type(text) {
    const shown = this.#shown;
    this.#keep(text, shown?.base ?? this.saved.version);
    if (shown && shown.tab !== thisTab) {
      this.#retireLater(shown);
    }
  }

  /**
   * Sends the text in place of what is saved, and keeps whatever is typed in the meantime.
   * @param {(text: string, replaces: string) => Promise<Saved>} write
   */
  async save(write) {
    const [shown, { text }] = [this.#shown, this];
    const saved = await write(text, this.saved.version);
    const typed = this.text;
    this.saved = saved;
    this.#ownVersion = saved.version;
    this.#keep(typed === text ? saved.text : typed, saved.version);
    if (shown && shown.tab !== thisTab) {
      this.#retireLater(shown);
    }
  }

  /** Goes back to what is saved. The typed text goes to the backups. */
  async setAside() {
    const shown = this.#shown;
    this.#ownVersion = null;
    if (shown) {
      this.#lastActed = Math.max(...this.#drafts.map(({ time }) => time));
      await retireDraft(shown);
    }
  }

  /** @param {TextDraft} offer */
  async take(offer) {
    await this.setAside();
    if (this.#shown?.tab !== thisTab) {
      this.#keep(offer.text, this.saved.version);
      await retireDraft(offer);
    }
  }

  /**
   * @param {string} text
   * @param {string} base
   */
  #keep(text, base) {
    const unsaved = text === this.saved.text ? null : text;
    this.#lastActed = keepDraft({ subject: this.subject, view: this.#view, base, text: unsaved });
  }

  /** @param {Draft} draft If that fails, it simply stays on offer. */
  #retireLater(draft) {
    retireDraft(draft).catch(() => {});
  }
}
