// Variants of one computation side by side: a table, and a plot of error against cost.
import { html, svg } from "#report/dom.js";
import { table } from "#report/table.js";
import { duration, figure, rate, speedInWords } from "#report/words.js";

const width = 760;
const height = 400;
const frame = { left: 84, right: width - 16, top: 16, bottom: height - 56 };

/** @typedef {ExerciseScore & { figures: Figures }} Variant */

/** @param {number} bytes */
function size(bytes) {
  return bytes < 1e6 ? `${figure(bytes / 1e3)} kB` : `${figure(bytes / 1e6)} MB`;
}

/** @param {Variant} variant */
function nameOf({ id }) {
  return id.slice(id.indexOf("/") + 1);
}

/**
 * Those that have figures. Cases of different sizes do not compare, so timed ones displace others.
 * @param {LabScore} lab
 */
export function variantsOf(lab) {
  const all = /** @type {Variant[]} */ (lab.exercises.filter((each) => each.figures));
  const timed = all.filter((each) => each.best_speed);
  return {
    shown: timed.length > 0 ? timed : all,
    untimed: timed.length > 0 ? all.filter((each) => !each.best_speed) : [],
  };
}

/**
 * @param {Variant} variant
 * @param {number} index
 */
function variantRow(variant, index) {
  const { best_speed: speed, figures } = variant;
  return [
    String(index + 1),
    nameOf(variant),
    speed ? duration(speed.ms) : "not timed",
    speed ? speedInWords(speed) : "",
    figures.bytes_per_second === null ? "" : rate(figures.bytes_per_second, "B"),
    size(figures.footprint_bytes),
    figures.relative_error.toExponential(1),
  ];
}

/**
 * Error on a logarithmic axis, against time or, where nothing was timed, against footprint.
 * @param {Variant[]} variants
 */
function plot(variants) {
  const timed = variants.every((each) => each.best_speed);
  const costs = variants.map((each) => each.best_speed?.ms ?? each.figures.footprint_bytes);
  // An exact answer is drawn where double precision ends.
  const powers = variants.map((each) => Math.log10(Math.max(each.figures.relative_error, 1e-16)));
  const low = Math.floor(Math.min(...powers));
  const high = Math.floor(Math.max(...powers)) + 1;
  const step = 10 ** Math.floor(Math.log10(Math.max(...costs) / 2));
  const stride = step * Math.ceil(Math.max(...costs) / step / 5);
  const columns = Math.floor(Math.max(...costs) / stride) + 1;
  const x = (/** @type {number} */ cost) =>
    frame.left + (cost / (columns * stride)) * (frame.right - frame.left - 24);
  const y = (/** @type {number} */ power) =>
    frame.bottom - ((power - low) / (high - low)) * (frame.bottom - frame.top);

  const across = Array.from({ length: columns + 1 }, (_, index) => index * stride).flatMap(
    (cost) => [
      svg("path", { class: "grid", d: `M${x(cost)} ${frame.top}V${frame.bottom}` }),
      svg("text", { x: x(cost), y: frame.bottom + 20 }, timed ? duration(cost) : size(cost)),
    ],
  );
  const up = Array.from({ length: high - low + 1 }, (_, index) => low + index).flatMap((power) => [
    svg("path", { class: "grid", d: `M${frame.left} ${y(power)}H${frame.right}` }),
    svg("text", { x: frame.left - 24, y: y(power) }, `1e${power}`),
  ]);

  // Variants that fall on one spot share a label.
  /** @type {{ x: number, y: number, numbers: number[] }[]} */
  const labels = [];
  const marks = variants.map((_, index) => {
    const at = { x: x(costs[index] ?? 0), y: y(powers[index] ?? 0) };
    const near = labels.find((each) => Math.hypot(each.x - at.x, each.y - at.y) < 18);
    if (near) {
      near.numbers.push(index + 1);
    } else {
      labels.push({ ...at, numbers: [index + 1] });
    }
    return svg("circle", { class: "mark", cx: at.x, cy: at.y, r: 6 });
  });
  const cost = timed ? "time" : "memory footprint";
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Error against ${cost}` },
    ...across,
    ...up,
    svg("text", { x: width / 2, y: height - 8 }, cost),
    svg("text", { transform: `translate(16 ${height / 2}) rotate(-90)` }, "error"),
    ...marks,
    ...labels.map((each) =>
      svg("text", { class: "numeral", x: each.x, y: each.y - 16 }, each.numbers.join(", ")),
    ),
  );
}

/** @param {LabScore} lab One that has variants. */
export function variantsChart(lab) {
  const { shown, untimed } = variantsOf(lab);
  const cases = [...new Set(shown.map((each) => each.figures.case))];
  return html(
    "figure",
    { class: "variants" },
    html("h3", {}, lab.title),
    table(
      ["", "variant", "time", "speed", "bandwidth", "footprint", "error"],
      shown.map(variantRow),
    ),
    html("div", { class: "wide" }, plot(shown)),
    html(
      "figcaption",
      {},
      `With ${cases.join("; ")}. Error is the root mean square of the differences from the reference, divided by that of the reference's values. Lower and further left is better.`,
      untimed.length > 0 &&
        ` Left out until a GPU has timed them: ${untimed.map(nameOf).join(", ")}.`,
    ),
  );
}
