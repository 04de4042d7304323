// A Finding as a card. A race shows its two threads, each beside its line.
import { html } from "#report/dom.js";
import { spaced } from "#report/words.js";

/** @param {string} text As the compiler counts its lines. */
export function linesOf(text) {
  return text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
}

/** @param {Finding} finding */
export function findingSign(finding) {
  return finding.severity === "error" ? "✗" : "▲";
}

/**
 * @typedef {object} Surroundings
 * @property {Record<string, string>} texts Of the file that was checked, under "", and its headers.
 * @property {(line: number, header: string | null) => void} [goTo] Makes line numbers into buttons.
 */

/**
 * @param {number | null} line
 * @param {string | null} header
 * @param {Surroundings} surroundings
 */
function place(line, header, { goTo }) {
  if (line === null) {
    return null;
  }
  const words = header ? `${header}, line ${line}` : `line ${line}`;
  return goTo
    ? html("button", { class: "link place", click: () => goTo(line, header) }, words)
    : html("span", { class: "place" }, words);
}

/**
 * @param {Finding} finding
 * @param {Surroundings} surroundings
 */
function rivals(finding, surroundings) {
  const sides = [
    { line: finding.line, header: finding.header },
    { line: finding.other_line ?? finding.line, header: finding.other_header },
  ].map(({ line, header }, index) =>
    html(
      "div",
      {},
      html("b", {}, finding.threads[index] ?? "a stream"),
      place(line, header, surroundings),
      line !== null &&
        html("code", {}, linesOf(surroundings.texts[header ?? ""] ?? "")[line - 1]?.trim()),
    ),
  );
  return html("div", { class: "rivals" }, sides[0], html("span", {}, "⇄"), sides[1]);
}

/**
 * @param {Finding} finding
 * @param {Surroundings} surroundings
 */
export function findingCard(finding, surroundings) {
  return html(
    "div",
    { class: `finding ${finding.severity}`, "data-kind": finding.kind },
    html(
      "p",
      { class: "kind" },
      html("b", {}, `${findingSign(finding)} ${spaced(finding.kind)}`),
      place(finding.line, finding.header, surroundings),
      finding.case && html("span", { class: "faint" }, `with ${finding.case}`),
    ),
    finding.kind === "race" && rivals(finding, surroundings),
    html("p", { class: "message" }, finding.message),
  );
}
