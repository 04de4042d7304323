// A Finding as a card. A race shows its two threads, each beside its line.
import { html } from "#report/dom.js";
import { gridFigure, stepList } from "#report/grids.js";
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
 * @property {import("#report/grids.js").Explain} [explain] Does the same for the cells of a map.
 * @property {boolean} [isBrief] Leaves out the maps and the story.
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
 * @param {Pick<Finding, "message" | "grids" | "steps">} told
 * @param {Surroundings} surroundings
 * @param {boolean} isOpen Whether the steps show at once.
 */
export function storyParts({ message, grids = [], steps = [] }, surroundings, isOpen) {
  const figures = grids.map((grid) => gridFigure(grid, surroundings.explain));
  const inFull = !surroundings.isBrief;
  return [
    html("p", { class: "message" }, message),
    inFull && figures.length > 0 && html("div", { class: "buffer-grids" }, ...figures),
    inFull &&
      steps.length > 0 &&
      html(
        "details",
        { open: isOpen },
        html("summary", {}, "How it was made, step by step"),
        stepList(steps, ({ line, header }) => place(line, header, surroundings)),
      ),
  ];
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
    ...storyParts(finding, surroundings, false),
  );
}
