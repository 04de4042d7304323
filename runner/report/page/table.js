// A table with a row of titles, which scrolls if it is too wide.
import { html } from "#report/dom.js";

/** @typedef {import("#report/dom.js").Child} Child */

/**
 * @param {string[]} titles
 * @param {(Child | Child[])[][]} rows
 * @param {string} otherwise What to say if there are no rows.
 */
export function table(titles, rows, otherwise = "") {
  if (rows.length === 0) {
    return html("p", { class: "faint" }, otherwise);
  }
  const head = html("tr", {}, ...titles.map((title) => html("th", {}, title)));
  const body = rows.map((cells) =>
    html("tr", {}, ...cells.map((cell) => html("td", {}, ...[cell].flat()))),
  );
  return html("div", { class: "wide" }, html("table", { class: "class-table" }, head, ...body));
}
