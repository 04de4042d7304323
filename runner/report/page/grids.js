// A finding's drawings of buffers, and the steps of an element's story.
import { html } from "#report/dom.js";

/** @type {Record<string, string>} */
const meanings = { x: "wrong", "?": "unwritten", o: "used", "-": "missing", "+": "extra" };

/** @typedef {(element: string, sizes: string) => void} Explain */

/**
 * @param {FindingGrid} grid
 * @param {Explain} [explain] Makes the cells of an output into buttons.
 */
export function gridFigure({ title, marks, values, names, legend }, explain) {
  const sizes = title.slice(title.indexOf(" with ") + " with ".length);
  let next = 0;
  const cell = (/** @type {string} */ mark) => {
    const index = next++;
    const name = names?.[index];
    const text = values.length > 0 ? `${values[index]}${mark === "." ? "" : ` ${mark}`}` : mark;
    // The keyboard stops only where something is wrong.
    const button = name && explain && { title: name, tabindex: mark === "." ? -1 : 0 };
    return html(
      "td",
      { class: meanings[mark] ?? "plain" },
      button ? html("button", { ...button, click: () => explain(name, sizes) }, text) : text,
    );
  };
  const rows = marks.map((row) => html("tr", {}, ...[...row].map(cell)));
  const clickable = explain && names && names.length > 0;
  return html(
    "figure",
    { class: `buffer-grid ${values.length > 0 ? "with-values" : "map"}` },
    html("b", {}, title),
    html("table", {}, html("tbody", {}, ...rows)),
    html(
      "figcaption",
      {},
      [legend, clickable && "click a cell for its story"].filter(Boolean).join("; "),
    ),
  );
}

/**
 * @param {FindingStep[]} steps
 * @param {(step: FindingStep) => import("#report/dom.js").Child} place
 */
export function stepList(steps, place) {
  const item = (/** @type {FindingStep} */ step, /** @type {number} */ index) =>
    html(
      "li",
      {},
      place(step),
      step.thread !== steps[index - 1]?.thread &&
        step.thread &&
        html("small", {}, ` ${step.thread}`),
      " ",
      html("code", {}, step.text),
    );
  return html("ol", { class: "story-steps" }, ...steps.map(item));
}
