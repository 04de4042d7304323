// The roofline: its plot, and a table that says whose each kernel is and how near its roof.
import { html, svg } from "#report/dom.js";
import { markOf, rooflinePlot } from "#report/roofline_plot.js";
import { duration, figure, withCode } from "#report/words.js";

/** @type {import("#report/roofline_plot.js").Layout} */
const layout = { width: 760, height: 500, fontSize: 15, labelOf: (_, index) => String(index + 1) };

/** @param {TimedKernel} kernel */
function whose({ author, provenance, rung }) {
  const owner = { student: "yours", given: "given", solution: "solution" }[author];
  return [owner, rung, provenance === "recorded" && "recorded"].filter(Boolean).join(", ");
}

/** @param {TimedKernel["author"]} author */
function key(author) {
  return svg("svg", { class: "key", viewBox: "-10 -10 20 20" }, markOf(author));
}

/**
 * @param {TimedKernel} kernel
 * @param {number} number On the plot, or 0 if it is not there.
 */
function kernelRow(kernel, number) {
  const percent = kernel.percent_of_roof;
  return html(
    "tr",
    { class: kernel.author, "data-exercise": kernel.exercise },
    html("td", { class: "number" }, number > 0 ? `${number} ` : "", key(kernel.author)),
    html("th", { scope: "row" }, kernel.exercise, html("small", {}, kernel.case)),
    html("td", {}, whose(kernel), html("small", {}, duration(kernel.ms))),
    html(
      "td",
      {},
      kernel.regime ?? "unknown",
      kernel.predicted && html("small", {}, `predicted ${kernel.predicted}`),
    ),
    html("td", { class: "number" }, html("b", {}, percent === null ? "" : `${figure(percent)}%`)),
  );
}

/** @param {Roofline} roofline */
export function rooflineTitle({ device, roofs }) {
  const origin = {
    measured: "roofs measured on your card",
    recorded: "recorded roofs, not your card's",
    data_sheet: "roofs from its data sheet",
  };
  return `${device}: ${origin[roofs.provenance]}`;
}

/** @param {TimedKernel[]} kernels */
export function ownFirst(kernels) {
  return kernels.toSorted(
    (a, b) => Number(b.author === "student") - Number(a.author === "student"),
  );
}

/** @param {TimedKernel[]} kernels */
export function markLegend(kernels) {
  const owners = { student: "yours", given: "a given kernel", solution: "the course's solution" };
  const entries = /** @type {const} */ (["student", "given", "solution"]).flatMap((author) => {
    const kernel = kernels.find((each) => each.author === author);
    const recorded = kernel?.provenance === "recorded" && ", recorded earlier";
    return kernel ? html("span", {}, key(author), ` ${owners[author]}`, recorded) : [];
  });
  return html("p", { class: "legend" }, ...entries);
}

/** @param {Roofline} roofline */
export function rooflineChart(roofline) {
  const { roofs, kernels, notes } = roofline;
  const ordered = ownFirst(kernels);
  const plotted = ordered.filter((kernel) => kernel.intensity > 0);
  const captions = [
    kernels.some((kernel) => kernel.provenance === "recorded") &&
      "Recorded times were measured earlier, for the course's own code. They are not yours.",
    plotted.length < kernels.length &&
      "A kernel that does no FLOPs cannot be drawn on this chart, so it is only in the table.",
    roofs.provenance !== "measured" &&
      "With a GPU, run `labrun roofline` once to have your own card's roofs here.",
    ...notes,
  ];
  const headings = ["", "Kernel", "Whose", "Limited by", "Percent of its roof"];
  return html(
    "figure",
    { class: "roofline" },
    html("h3", {}, rooflineTitle(roofline)),
    html(
      "div",
      { class: "drawing" },
      html("div", { class: "wide" }, rooflinePlot(roofs, plotted, layout)),
      markLegend(kernels),
      html("p", { class: "faint" }, ...withCode(captions.filter(Boolean).join(" "))),
    ),
    kernels.length > 0 &&
      html(
        "div",
        { class: "wide kernels" },
        html(
          "table",
          {},
          html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading))),
          ...ordered.map((kernel) => kernelRow(kernel, plotted.indexOf(kernel) + 1)),
        ),
      ),
  );
}
