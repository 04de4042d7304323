// A set of fields that stand for entries of a lab's notebook, and are written to it together.
import { choicesOf, rivalsOf, unsavedInWords } from "#lab/choices.js";
import { whenChanged } from "#lab/forms.js";
import { inTurn } from "#lab/queue.js";
import { post } from "#lab/server.js";
import { TypedText } from "#lab/typed_text.js";
import { fill, html } from "#report/dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/**
 * @param {Control} control
 * @param {string} text
 */
function put(control, text) {
  if (control instanceof HTMLInputElement && control.type === "radio") {
    control.checked = control.value === text;
  } else if (control.value !== text) {
    control.value = text;
  }
}

export class NotebookFields {
  /** Where conflicts and other drafts are shown. It holds forms, so it belongs in none. */
  choices = html("div", { class: "conflict" });
  state = html("small", { class: "unsaved" });

  /** @type {Map<string, { typed: TypedText, name: string, controls: Control[] }>} By subject. */
  #fields = new Map();
  #query;
  #view;
  #changed;

  /**
   * @param {{ lab: string, exercise?: string }} query
   * @param {() => void} changed Called when a text has, or whether it is saved.
   */
  constructor(query, changed) {
    this.#query = query;
    this.#view = query.exercise ? `exercise/${query.exercise}` : `questions/${query.lab}`;
    this.#changed = changed;
  }

  get #texts() {
    return [...this.#fields.values()].map(({ typed }) => typed);
  }

  get isEdited() {
    return this.#texts.some((typed) => typed.isEdited);
  }

  get needsChoice() {
    return this.#texts.some(rivalsOf);
  }

  /**
   * @param {Field} field
   * @param {string} name For a message about it.
   * @param {Control[]} controls One, or a set of radio buttons.
   */
  add(field, name, ...controls) {
    const typed = new TypedText(field.subject, this.#view);
    typed.follow(field);
    this.#fields.set(field.subject, { typed, name, controls });
    for (const control of controls) {
      control.addEventListener("input", () => {
        typed.type(control.value);
        this.#changed();
      });
    }
    return typed;
  }

  /** @param {Field[]} fields As the notebook has them now. */
  follow(...fields) {
    for (const field of fields) {
      this.#fields.get(field.subject)?.typed.follow(field);
    }
  }

  show() {
    for (const { typed, controls } of this.#fields.values()) {
      for (const control of controls) {
        put(control, typed.text);
      }
    }
    fill(this.state, unsavedInWords(this.#texts));
    this.#showChoices(this.#texts.map(rivalsOf));
  }

  #showChoices = whenChanged((/** @type {ReturnType<typeof rivalsOf>[]} */ _rivals) => {
    const chosen = this.#changed;
    const forms = [...this.#fields.values()].flatMap(({ typed, name }) => {
      const { version } = typed.saved;
      const saveMine = () =>
        this.#write(() => (typed.saved.version === version ? [typed] : [])).then(chosen);
      return choicesOf(typed, name, { saveMine, chosen });
    });
    fill(this.choices, ...forms);
  });

  /**
   * Writes the fields that are edited, and leaves the notebook's other entries as they are.
   * @param {TypedText[]} besides To write even if they are not edited.
   */
  save(...besides) {
    return this.#write(() => {
      if (this.#texts.some((typed) => typed.hasConflict)) {
        throw new Error("First choose between your text and the notebook's.");
      }
      return this.#texts.filter((typed) => typed.isEdited || besides.includes(typed));
    });
  }

  /** @param {() => TypedText[]} pick Asked when its turn has come. */
  #write(pick) {
    return inTurn(async () => {
      const texts = pick();
      if (texts.length === 0) {
        return;
      }
      const changes = texts.map(({ subject, text, saved, continuesOwnSave }) => ({
        subject,
        text,
        replaces: saved.version,
        continues: continuesOwnSave,
      }));
      const written = post("notebook", this.#query, { changes });
      await Promise.all(
        texts.map((typed, index) => typed.save(async () => (await written).fields[index])),
      );
    });
  }
}
