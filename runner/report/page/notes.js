// A student's notes: Markdown's headings and code, and all else as it was typed.
import { html } from "#report/dom.js";
import { withCode } from "#report/words.js";

/**
 * @param {string} prose
 * @returns {HTMLElement[]}
 */
function blocksOf(prose) {
  return prose
    .split(/^(#{1,6} .*)$|\n\s*\n/m)
    .filter((block) => block?.trim())
    .map((block) =>
      /^#{1,6} /.test(block)
        ? html("h5", {}, ...withCode(block.replace(/^#+ /, "")))
        : html("p", {}, ...withCode(block.replace(/^\n+|\n+$/g, ""))),
    );
}

/** @param {string} text */
export function notesOf(text) {
  return text
    .split(/^```.*\n?/m)
    .flatMap((part, index) => (index % 2 ? [html("pre", {}, part)] : blocksOf(part)));
}
