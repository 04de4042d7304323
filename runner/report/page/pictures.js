// The images that a check saved, side by side.
import { html } from "#report/dom.js";

/** @type {Record<string, string>} */
const captions = {
  before: "Before",
  after: "After your kernel",
  expected: "Expected",
  difference: "Difference (black is none)",
};

/**
 * The picture is scaled to fit its box, and lies in the middle of it.
 * @param {HTMLImageElement} image
 * @param {MouseEvent} click
 */
function pixelAt({ clientWidth, clientHeight, naturalWidth, naturalHeight }, { offsetX, offsetY }) {
  const scale = Math.min(clientWidth / naturalWidth, clientHeight / naturalHeight);
  const index = (/** @type {number} */ fromMiddle, /** @type {number} */ count) =>
    Math.max(0, Math.min(Math.floor(fromMiddle / scale + count / 2), count - 1));
  return `[${index(offsetY - clientHeight / 2, naturalHeight)}][${index(offsetX - clientWidth / 2, naturalWidth)}]`;
}

/**
 * @param {Picture[]} pictures
 * @param {import("#report/grids.js").Explain} [explain] For a click on an output.
 */
export function gallery(pictures, explain) {
  const figures = pictures.map(({ argument, stage, url }) => {
    const caption = `${captions[stage] ?? stage}: ${argument}`;
    const image = html("img", { src: url, alt: caption });
    if (explain && ["after", "expected", "difference"].includes(stage)) {
      image.className = "explains";
      image.title = "Click a pixel for its story";
      image.onclick = (click) =>
        explain(argument + pixelAt(image, click), `${image.naturalHeight}x${image.naturalWidth}`);
    }
    return html("figure", {}, image, html("figcaption", {}, caption));
  });
  return html("div", { class: "gallery" }, ...figures);
}
