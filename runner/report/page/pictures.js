// The images that a check saved, side by side.
import { html } from "#report/dom.js";

/** @type {Record<string, string>} */
const captions = {
  before: "Before",
  after: "After your kernel",
  expected: "Expected",
  difference: "Difference (black is none)",
};

/** @param {Picture[]} pictures */
export function gallery(pictures) {
  const figures = pictures.map(({ argument, stage, url }) => {
    const caption = `${captions[stage] ?? stage}: ${argument}`;
    return html(
      "figure",
      {},
      html("img", { src: url, alt: caption, "data-output": stage !== "before" && argument }),
      html("figcaption", {}, caption),
    );
  });
  return html("div", { class: "gallery" }, ...figures);
}
