// The text of a version that a class's host has stored, fetched when it is opened.
import { get, messageOf } from "#lab/server.js";
import { fill, html } from "#report/dom.js";

/**
 * @param {number} version
 * @returns {Promise<HTMLElement[]>}
 */
export async function versionText(version) {
  try {
    /** @type {{ subject: string, texts: Record<string, string> }} */
    const { subject, texts } = await get("version", { version: String(version) });
    return Object.entries(texts).flatMap(([name, text]) => [
      html("p", { class: "eyebrow" }, name || subject),
      html("pre", { tabindex: 0 }, text),
    ]);
  } catch (failure) {
    return [html("p", { class: "complaint" }, messageOf(failure))];
  }
}

/**
 * @param {string} title
 * @param {...HTMLElement} parts
 */
export function showDialog(title, ...parts) {
  const dialog = html("dialog", { class: "card" });
  dialog.addEventListener("close", () => dialog.remove());
  const close = html("button", { click: () => dialog.close() }, "Close");
  fill(dialog, html("div", { class: "buttons heading" }, html("h3", {}, title), close), ...parts);
  document.body.append(dialog);
  dialog.showModal();
}
