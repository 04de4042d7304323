// The 32 lanes of a warp in a row, as every picture of a warp begins.
import { html, svg } from "#report/dom.js";
import { warpSize } from "#report/footprint.js";
import { withCode } from "#report/words.js";

export const pitch = 24;
const margin = 62;
export const laneHeight = 24;

/** @param {number} column */
export function leftOf(column) {
  return margin + column * pitch;
}

/**
 * An idle lane is dashed and struck through.
 * @param {string} name
 * @param {number} y
 * @param {(lane: number) => boolean} isActive
 */
export function laneRow(name, y, isActive) {
  const lanes = Array.from({ length: warpSize }, (_, lane) =>
    svg(
      "g",
      { class: isActive(lane) ? "lane" : "lane idle", "data-lanes": lane },
      svg("title", {}, `Lane ${lane}${isActive(lane) ? "" : " sits idle"}`),
      svg("rect", { x: leftOf(lane) + 1, y, width: pitch - 2, height: laneHeight, rx: 4 }),
      !isActive(lane) && svg("path", { d: `M${leftOf(lane) + 3} ${y + laneHeight - 2}l18 -20` }),
      svg("text", { x: leftOf(lane) + pitch / 2, y: y + laneHeight / 2 }, String(lane)),
    ),
  );
  return svg("g", {}, rowName(name, y + laneHeight / 2), ...lanes);
}

/**
 * @param {string} name
 * @param {number} y
 */
export function rowName(name, y) {
  return svg("text", { class: "tick end", x: margin - 7, y }, name);
}

/**
 * Pointing at any part lights up all that share a lane with it.
 * @param {string} kind Its class.
 * @param {{ sentence: string, wasteful: boolean, caption: string }} words Above it, and below.
 * @param {number} height
 * @param {SVGElement[]} parts
 */
export function warpFigure(kind, { sentence, wasteful, caption }, height, parts) {
  const lanesOf = (/** @type {Element | null} */ part) =>
    part?.getAttribute("data-lanes")?.split(" ") ?? [];
  const light = (/** @type {string[]} */ lanes) => {
    for (const part of drawing.querySelectorAll("[data-lanes]")) {
      part.classList.toggle(
        "lit",
        lanesOf(part).some((lane) => lanes.includes(lane)),
      );
    }
  };
  const drawing = svg(
    "svg",
    {
      class: "warp",
      viewBox: `0 -2 ${leftOf(warpSize) + 4} ${height + 4}`,
      role: "img",
      "aria-label": sentence.replaceAll("`", ""),
      pointerover: (event) => light(lanesOf(event.target.closest("[data-lanes]"))),
      pointerleave: () => light([]),
    },
    ...parts,
  );
  const cost = withCode(`${wasteful ? "▲" : "✓"} ${sentence}`);
  const heading = html("p", { class: wasteful ? "cost wasteful" : "cost" }, ...cost);
  return html("figure", { class: kind }, heading, drawing, html("figcaption", {}, caption));
}
