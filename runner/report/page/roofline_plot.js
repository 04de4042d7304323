// The roofs on logarithmic axes, with a labelled mark for each kernel.
import { html, svg } from "#report/dom.js";
import { boxAround, boxesAlong, placeLabels } from "#report/label_places.js";
import { figure, rate } from "#report/words.js";

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} fontSize
 * @property {(kernel: TimedKernel, index: number) => string} labelOf
 */

/**
 * Whose kernel it is shows in the shape, and only the student's own is filled.
 * @param {TimedKernel["author"]} author
 */
export function markOf(author) {
  const outline = {
    student: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0 -16 0",
    given: "M-6 -6h12v12h-12z",
    solution: "M0 -8L8 0L0 8L-8 0z",
  }[author];
  return svg("path", { class: `mark ${author}`, d: outline });
}

/**
 * An axis with room round its values, and a tick at each power of ten.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function logAxis(values, from, to) {
  const low = Math.log10(Math.min(...values) / 2);
  const high = Math.log10(Math.max(...values) * 2);
  const first = Math.ceil(low);
  return {
    lowest: 10 ** low,
    ticks: Array.from(
      { length: Math.floor(high) - first + 1 },
      (_, index) => 10 ** (first + index),
    ),
    at: (/** @type {number} */ value) =>
      from + ((Math.log10(value) - low) / (high - low)) * (to - from),
  };
}

/**
 * @param {string} text
 * @param {number} fontSize
 */
function widthOf(text, fontSize) {
  const pen = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
  pen.font = `bold ${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(text).width + fontSize / 2;
}

/**
 * @param {Roofline["roofs"]} roofs
 * @param {TimedKernel[]} kernels Each does some FLOPs.
 * @param {Layout} layout
 */
export function rooflinePlot(roofs, kernels, { width, height, fontSize: em, labelOf }) {
  const frame = {
    left: widthOf("100 GFLOP/s", em),
    right: width - 12,
    top: em,
    bottom: height - 3.2 * em,
  };
  const bandwidth = roofs.bytes_per_second;
  const peaks = [
    { name: "FP32", peak: roofs.fp32_flops_per_second },
    { name: `Tensor cores, ${roofs.tensor_type}`, peak: roofs.tensor_flops_per_second ?? 0 },
  ].filter(({ peak }) => peak > 0);
  const highest = Math.max(...peaks.map(({ peak }) => peak));
  const speedOf = (/** @type {TimedKernel} */ kernel) => (kernel.flops / kernel.ms) * 1e3;

  // The axes take in each ridge and each kernel, and with no kernel a good part of the slope.
  const own = kernels.length > 0 ? kernels.map((each) => each.intensity) : [0.1];
  const intensities = [
    ...peaks.map(({ peak }) => peak / bandwidth / 4),
    (5 * highest) / bandwidth,
    ...own,
  ];
  const across = logAxis(intensities, frame.left, frame.right);
  const first = across.lowest;
  const speeds = [(first * bandwidth) / 2, 1.5 * highest, ...kernels.map(speedOf)];
  const up = logAxis(speeds, frame.bottom, frame.top);

  const grid = [
    ...across.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${across.at(tick)} ${frame.top}V${frame.bottom}` }),
      svg("text", { class: "tick", x: across.at(tick), y: frame.bottom + em }, figure(tick)),
    ]),
    ...up.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${frame.left} ${up.at(tick)}H${frame.right}` }),
      svg("text", { class: "tick end", x: frame.left - 8, y: up.at(tick) }, rate(tick, "FLOP")),
    ]),
    svg("text", { x: (frame.left + frame.right) / 2, y: height - 0.8 * em }, "FLOPs per byte"),
  ];

  const foot = { x: frame.left, y: up.at(first * bandwidth) };
  const top = { x: across.at(highest / bandwidth), y: up.at(highest) };
  const slope = (Math.atan2(top.y - foot.y, top.x - foot.x) * 180) / Math.PI;
  const memory = `Memory: ${rate(bandwidth, "B")}`;
  const inset = 4.5 * em;
  const flats = peaks.map(({ name, peak }) => ({
    label: `${name}: ${rate(peak, "FLOP")}`,
    ridge: { x: across.at(peak / bandwidth), y: up.at(peak) },
  }));
  const ceilings = [
    svg("path", { class: "roof", d: `M${foot.x} ${foot.y}L${top.x} ${top.y}` }),
    svg(
      "text",
      {
        class: "end",
        transform: `translate(${top.x} ${top.y}) rotate(${slope})`,
        x: -inset,
        y: -em,
      },
      memory,
    ),
    ...flats.flatMap(({ label, ridge }) => [
      svg("path", { class: "roof", d: `M${ridge.x} ${ridge.y}H${frame.right}` }),
      svg("text", { class: "end", x: frame.right - 6, y: ridge.y - em }, label),
    ]),
  ];
  const [cos, sin] = [Math.cos((slope * Math.PI) / 180), Math.sin((slope * Math.PI) / 180)];
  const aboveSlope = (/** @type {number} */ back) => ({
    x: top.x - back * cos + em * sin,
    y: top.y - back * sin - em * cos,
  });
  const drawn = {
    lines: [
      ...boxesAlong(foot, top, 6),
      ...flats.flatMap(({ ridge }) => boxesAlong(ridge, { x: frame.right, y: ridge.y }, 6)),
    ],
    texts: [
      ...boxesAlong(aboveSlope(inset), aboveSlope(inset + widthOf(memory, em)), 1.2 * em),
      ...flats.map(({ label, ridge }) =>
        boxAround({ x: frame.right, y: ridge.y - em }, 2 * widthOf(label, em), 1.3 * em),
      ),
    ],
  };

  const points = kernels.map((kernel, index) => ({
    kernel,
    label: labelOf(kernel, index),
    width: widthOf(labelOf(kernel, index), em) + em / 4,
    x: across.at(kernel.intensity),
    y: up.at(speedOf(kernel)),
  }));
  const places = placeLabels(points, 1.25 * em, frame, drawn);
  const marks = points.map(({ kernel, label, x, y }, index) => {
    const { centre, tie } = /** @type {(typeof places)[number]} */ (places[index]);
    return svg(
      "g",
      {
        "data-glide": [kernel.exercise, kernel.author, kernel.rung, kernel.case].join(" "),
        style: `translate: ${x}px ${y}px`,
      },
      svg("title", {}, `${kernel.exercise}, ${kernel.case}`),
      svg("path", { class: "leader", d: `M0 0L${tie.x - x} ${tie.y - y}` }),
      markOf(kernel.author),
      svg("text", { class: "label", x: centre.x - x, y: centre.y - y }, label),
    );
  });

  return svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${width} ${height}`,
      "font-size": em,
      role: "img",
      "aria-label": `The roofline, with ${points.map(({ kernel }) => kernel.exercise).join(", ")}`,
    },
    ...grid,
    ...ceilings,
    ...marks.reverse(), // So that the first, which are the student's, lie on top.
  );
}
