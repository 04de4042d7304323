// The roofline for a projector: each mark has its kernel's name, and there is no table.
import { fill, html, redraw } from "#report/dom.js";
import { markLegend, ownFirst, rooflineTitle } from "#report/roofline.js";
import { rooflinePlot } from "#report/roofline_plot.js";
import { counted, withCode } from "#report/words.js";

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const least = { width: 900, height: 480 };

/** @param {TimedKernel} kernel A given one is timed at several sizes, and so says which. */
function nameOf({ exercise, author, rung, case: sizes }) {
  const name = exercise.replace(/.*\//, "");
  if (author === "given") {
    const extents = [...sizes.matchAll(/=(\d+)/g)].map(([, size]) => short.format(Number(size)));
    return `${name} ${extents.join("×")}`;
  }
  return author === "student" ? `your ${name}` : rung ? `${name}: ${rung}` : name;
}

/**
 * @param {HTMLElement} stage With its type set.
 * @param {Roofline} roofline
 */
export function showRoofline(stage, roofline) {
  const plotted = ownFirst(roofline.kernels).filter((kernel) => kernel.intensity > 0);
  const left = roofline.kernels.length - plotted.length;
  const remarks = [
    left > 0 && `Not drawn: ${counted(left, "kernel")} with no FLOPs.`,
    plotted.length === 0 && roofline.notes.join(" "),
  ];
  // The drawing stays from one time to the next, so that its marks can glide.
  const drawing = stage.querySelector(".slide") ?? html("div", { class: "slide wide" });
  const legend = markLegend(plotted);
  legend.append(html("span", {}, ...withCode(remarks.filter(Boolean).join(" "))));
  fill(
    stage,
    html("figure", { class: "roofline" }, html("h3", {}, rooflineTitle(roofline)), drawing, legend),
  );

  const width = Math.max(least.width, drawing.clientWidth);
  const height = Math.max(least.height, drawing.clientHeight);
  const fontSize = Number.parseFloat(stage.style.fontSize);
  const plot = rooflinePlot(roofline.roofs, plotted, { width, height, fontSize, labelOf: nameOf });
  plot.setAttribute("style", `width: ${width}px; height: ${height}px`);
  redraw(drawing, plot);
  // In a window that is narrower than the plot, the marks matter more than the axis.
  plot.querySelector(".mark")?.scrollIntoView({ block: "nearest", inline: "center" });
}
