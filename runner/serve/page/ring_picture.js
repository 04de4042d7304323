// How TMA feeds a kernel: a tile as it lies in shared memory, and the order of the ring's steps.
import { html, svg } from "#report/dom.js";
import { counted } from "#report/words.js";

const cell = 26;
const labelWidth = 86;
const letters = { load: "L", wait: "w", multiply: "M", arrive: "a", store: "S" };

/**
 * @param {string} description
 * @param {string[]} labels One for each row.
 * @param {{row: number, column: number, text: string, title: string, marked: boolean}[]} cells
 */
function grid(description, labels, cells) {
  const width = labelWidth + cell * (Math.max(...cells.map((each) => each.column)) + 1);
  const words = (/** @type {number} */ x, /** @type {number} */ row, /** @type {string} */ text) =>
    svg("text", { x, y: cell * row + 17, "font-size": 12, fill: "var(--ink)" }, text);
  const boxes = cells.map(({ row, column, text, title, marked }) =>
    svg(
      "g",
      {},
      svg("title", {}, title),
      svg("rect", {
        x: labelWidth + cell * column + 1,
        y: cell * row + 1,
        width: cell - 2,
        height: cell - 2,
        fill: "var(--inset)",
        stroke: marked ? "var(--accent)" : "var(--rule)",
        "stroke-width": marked ? 2 : 1,
      }),
      words(labelWidth + cell * column + 4, row, text),
    ),
  );
  const size = { width, height: cell * labels.length, role: "img", "aria-label": description };
  const drawing = svg("svg", size, ...labels.map((text, row) => words(0, row, text)), ...boxes);
  return html("div", { class: "wide", tabindex: 0 }, drawing);
}

/** @param {RingTile} tile */
function tilePicture({ rows, row_bytes, element_bytes, swizzle_bytes, pieces }) {
  const perPiece = 16 / element_bytes;
  const swizzle = swizzle_bytes ? `a ${swizzle_bytes}-byte swizzle` : "no swizzle";
  const sentence = `TMA moves a tile of ${counted(rows, "row")} with ${row_bytes / element_bytes} elements each, with ${swizzle}.`;
  const cells = pieces.flatMap((places, row) =>
    places.map((piece, column) => ({
      row,
      column,
      text: piece < 0 ? "" : String(piece),
      title: piece < 0 ? "unused" : `columns ${piece * perPiece} to ${(piece + 1) * perPiece - 1}`,
      marked: piece === 0,
    })),
  );
  const labels = pieces.map((_, row) => `row ${row}`);
  const caption = `Each number is a piece of ${perPiece} elements, shown where it lies in shared memory.`;
  return html(
    "figure",
    {},
    html("p", {}, sentence),
    cells.length > 0 && grid(sentence, labels, cells),
    cells.length > 0 && html("figcaption", {}, caption),
  );
}

/**
 * @param {Ring} ring
 * @param {number} line
 */
function timelinePicture({ stages_in_flight, roles, steps, cut_short }, line) {
  const sentence = `A block loads up to ${counted(stages_in_flight, "stage")} at once.`;
  const cells = steps.map((step, column) => ({
    row: step.role,
    column,
    text: `${letters[step.action]}${step.stage ?? ""}`,
    title: `${step.action}, on line ${step.line}`,
    marked: step.line === line,
  }));
  return html(
    "figure",
    {},
    html("p", {}, sentence),
    grid(sentence, roles, cells),
    html(
      "figcaption",
      {},
      "One order in which its warps may go. It does not show time. L starts a load, w gets through ",
      "a wait, M starts wgmma, a arrives at a barrier, and S starts a store. The number is the ",
      "stage, and this line's steps are outlined.",
      cut_short && " Only the first steps are shown.",
    ),
  );
}

/**
 * @param {Ring} ring
 * @param {number} line The one that the cursor is on.
 */
export function ringPictures(ring, line) {
  const tiles = ring.tiles.filter((tile) => tile.line === line).map(tilePicture);
  return ring.steps.length > 0 ? [...tiles, timelinePicture(ring, line)] : tiles;
}
