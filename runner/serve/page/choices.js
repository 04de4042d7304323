// Where two texts compete, shows both and lets the student choose. Neither is lost either way.
import { retireDraft, whereKept } from "#lab/drafts.js";
import { form } from "#lab/forms.js";
import { html } from "#report/dom.js";

/** @typedef {import("#lab/typed_text.js").TypedText} TypedText */

/**
 * The lines that the other text lacks get a sign and a colour.
 * @param {string} title
 * @param {string} text
 * @param {string} other
 */
function side(title, text, other) {
  const known = new Set(other.split("\n"));
  const lines = text
    .split("\n")
    .map((line) => (known.has(line) ? `  ${line}\n` : html("mark", {}, `+ ${line}\n`)));
  return html("div", {}, html("b", {}, title), html("pre", { tabindex: 0 }, ...lines));
}

/**
 * @param {string} alert
 * @param {HTMLElement[]} sides
 * @param {Record<string, () => Promise<unknown>>} actions By the words on their buttons.
 */
function choice(alert, sides, actions) {
  const buttons = Object.keys(actions).map((value) =>
    html("button", { name: "chosen", value }, value),
  );
  return form(
    async ({ chosen = "" }) => actions[chosen]?.(),
    html("p", { role: "alert" }, html("b", {}, `▲ ${alert}`)),
    html("div", { class: "sides" }, ...sides),
    html(
      "p",
      { class: "buttons" },
      ...buttons,
      html("small", {}, "The other text is kept in .labrun/backups."),
    ),
  );
}

/**
 * @param {TypedText} typed
 * @param {string} name What the text is, to open a sentence.
 * @param {{ saveMine(): Promise<unknown>, chosen(): void }} listener
 */
export function choicesOf(typed, name, { saveMine, chosen }) {
  const { text, saved } = typed;
  const conflict =
    typed.hasConflict &&
    choice(
      `${name} changed on disk while you were editing it. Nothing has been overwritten.`,
      [side("On disk", saved.text, text), side("Yours", text, saved.text)],
      { "Take the disk's": () => typed.setAside().then(chosen), "Save mine": saveMine },
    );
  const offers = typed.offers.map((offer) => {
    const when = new Date(offer.time).toLocaleString("en", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return choice(
      `${name} has another draft, from another tab or an earlier visit.`,
      [
        side(offer.time > 1 ? `Draft of ${when}` : "Draft", offer.text, text),
        side("Shown here", text, offer.text),
      ],
      {
        "Use that draft": () => typed.take(offer).then(chosen),
        "Set it aside": () => retireDraft(offer).then(chosen),
      },
    );
  });
  return [conflict, ...offers];
}

/** @param {TypedText} typed All that its choices are drawn from. */
export function rivalsOf({ hasConflict, offers, text, saved }) {
  return hasConflict || offers.length > 0 ? { hasConflict, offers, text, saved } : null;
}

/** @param {TypedText[]} texts */
export function unsavedInWords(texts) {
  const places = texts.filter((each) => each.isEdited).map(({ subject }) => whereKept(subject));
  const words = {
    tab: "● not saved, and only in this tab",
    browser: "● not saved; kept in this browser until the lab is back",
    "on its way": "● not saved",
    workspace: "● not saved; kept as a draft",
  };
  return Object.entries(words).find(([place]) => places.some((each) => each === place))?.[1] ?? "";
}
