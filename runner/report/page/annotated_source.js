// A file with its findings and the simulator's counts at their lines.
import { accessPicture } from "#report/access_picture.js";
import { html } from "#report/dom.js";
import { findingCard, linesOf } from "#report/findings.js";
import { costliestLine, costsOf, wasteOf } from "#report/line_costs.js";
import { verdictOf } from "#report/verdict.js";

/** @param {string} line Its comment is set back, so that the code stands out. */
function code(line) {
  const [, before, comment] = line.match(/^((?:"(?:\\.|[^"\\])*"|[^"])*?)(\/\/.*)$/) ?? [];
  return comment
    ? html("code", {}, before, html("span", { class: "faint" }, comment))
    : html("code", {}, line);
}

/**
 * @param {LineCost} line
 * @param {boolean} open
 */
function counts(line, open) {
  const chips = costsOf(line).map(({ text, wasteful }) =>
    html("span", { class: wasteful ? "chip wasteful" : "chip" }, `${wasteful ? "▲" : "✓"} ${text}`),
  );
  if (line.requests.length === 0) {
    return html("div", {}, ...chips);
  }
  const worstFirst = line.requests
    .map((each) => each.worst)
    .sort((a, b) => b.cost - b.ideal_cost - (a.cost - a.ideal_cost));
  const details = html("details", { open }, html("summary", {}, ...chips));
  // A whole course has hundreds of these, so each is drawn when it is first opened.
  details.addEventListener("toggle", () => details.append(...worstFirst.map(accessPicture)), {
    once: true,
  });
  return details;
}

/** @param {AnnotatedSource} source */
export function annotatedSource({ text, result, lines: costs, case: counted }) {
  const lines = linesOf(text.trimEnd());
  const isOnALine = (/** @type {Finding} */ { line, header }) =>
    line !== null && line <= lines.length && !header;
  const costliest = costliestLine(costs.filter((line) => wasteOf(line) > 0));
  const costByLine = new Map(costs.map((cost) => [cost.line, cost]));
  const rows = lines.flatMap((line, index) => {
    const cost = costByLine.get(index + 1);
    const findings = result.findings.filter((each) => isOnALine(each) && each.line === index + 1);
    const notes = [
      ...findings.map((finding) => findingCard(finding, { texts: { "": text } })),
      ...(cost ? [counts(cost, cost === costliest)] : []),
    ];
    return [
      html("span", { class: "line-number" }, String(index + 1)),
      code(line),
      notes.length > 0 && html("div", { class: "notes" }, ...notes),
    ];
  });
  return html(
    "div",
    { class: "annotated" },
    verdictOf(result),
    ...result.findings
      .filter((finding) => !isOnALine(finding))
      .map((finding) => findingCard(finding, { texts: { "": text } })),
    html("div", { class: "listing" }, ...rows),
    costs.length > 0 &&
      html(
        "p",
        { class: "faint" },
        `Counted on the simulator with ${counted}, for an average request of one warp. ` +
          "Open a count to see its worst request.",
      ),
  );
}
