// A project's write-up: its result, each version in turn, and the student's notes.
import { html } from "#report/dom.js";
import { findingCard } from "#report/findings.js";
import { notesOf } from "#report/notes.js";
import { baselineInWords, duration, figure, sign } from "#report/words.js";

const mostColumns = 6;

/** @param {Version} version */
const isCorrect = ({ verdict }) => verdict !== "failed";

/**
 * @param {Version} version
 * @param {Speed} speed
 */
function timingInWords({ device, timed_case }, { percent, baseline, ms, baseline_ms }) {
  const rival = baseline === "reference" ? "the baseline" : baselineInWords(baseline);
  return (
    `${figure(percent)}% of the speed of ${rival}: ${duration(ms)} against ` +
    `${duration(baseline_ms)} with ${timed_case}, on ${device}.`
  );
}

/** @param {Story} story */
function resultOf({ versions, stale }) {
  const last = versions.at(-1);
  const right = versions.findLast(isCorrect);
  if (!last || !right) {
    return [sign(null), " No version has been checked and found correct yet."];
  }
  const percent = (/** @type {Version} */ version) => version.speed?.percent ?? 0;
  const fastest = versions.reduce((best, each) => (percent(each) > percent(best) ? each : best));
  return [
    sign(last === right ? "passed" : "failed"),
    last === right
      ? ` The last check found ${last.name} correct. `
      : ` The last check found ${last.name} not correct. ${right.name} was correct. `,
    right.speed
      ? `It ran at ${timingInWords(right, right.speed)}`
      : "No GPU has timed it, so its speed is unknown.",
    percent(fastest) > percent(right) &&
      ` The fastest timed was ${fastest.name}, at ${figure(percent(fastest))}%.`,
    stale && " The file has been edited since.",
  ];
}

/**
 * The first and the latest of the versions that were counted on one case, side by side.
 * @param {Story} story
 */
function countsTable({ versions, count_names }) {
  const sizes = versions.findLast((each) => each.counted_case)?.counted_case;
  const columns = versions
    .filter((each) => sizes && each.counted_case === sizes)
    .filter((_, index, all) => index === 0 || index > all.length - mostColumns);
  const row = (/** @type {string} */ name, /** @type {string[]} */ cells) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((cell) => html("td", { class: "number" }, cell)),
    );
  const rows = Object.entries(count_names)
    .filter(([measure]) => columns.some(({ counts }) => counts[measure]))
    .map(([measure, name]) =>
      row(
        name,
        columns.map(({ counts }) => (counts[measure] ?? 0).toLocaleString("en")),
      ),
    );
  const headings = columns.map(({ name }) => html("th", { class: "number" }, name));
  return (
    columns.length > 1 &&
    html(
      "figure",
      {},
      html("table", {}, html("tr", {}, html("td"), ...headings), ...rows),
      html("figcaption", {}, `Counted by the simulator with ${sizes}. A count is not a speed.`),
    )
  );
}

/** @param {{ hypothesis: string | null, prediction: number | null }} written */
function hypothesisInWords({ hypothesis, prediction }) {
  const predicted = prediction !== null && `Predicted speed: ${figure(prediction)}%.`;
  return [hypothesis && html("p", {}, hypothesis), predicted && html("p", {}, predicted)];
}

/** @param {string} diff A unified one. */
function diffBlock(diff) {
  const lines = diff
    .replace(/^--- (.*)\n\+\+\+ \1$/gm, "@@ $1")
    .trimEnd()
    .split("\n");
  const tagOf = (/** @type {string} */ line) =>
    line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
  return html(
    "pre",
    { class: "diff", tabindex: 0 },
    ...lines.map((line) => html(tagOf(line), { class: line.startsWith("@") && "faint" }, line)),
  );
}

/** @param {Diagnosis} diagnosis */
function diagnosisCard(diagnosis) {
  const card = findingCard(diagnosis, { texts: {} });
  card.querySelector(".rivals")?.remove();
  if (diagnosis.code) {
    card.querySelector(".kind")?.after(html("code", {}, diagnosis.code));
  }
  return card;
}

/** @param {Record<string, import("#report/dom.js").Child[]>} parts Empty ones are left out. */
function partsList(parts) {
  const present = Object.entries(parts).filter(([, children]) => children.some(Boolean));
  return html(
    "dl",
    {},
    ...present.flatMap(([name, children]) => [html("dt", {}, name), html("dd", {}, ...children)]),
  );
}

/**
 * A version starts closed if it is only a save on the way from one idea to the next.
 * @param {Version} version
 * @param {number} index
 * @param {Version[]} versions
 */
function versionItem(version, index, versions) {
  const isOutcome = isCorrect(version) && versions[index + 1]?.hypothesis !== null;
  const open = versions.length <= mostColumns || index === 0 || isOutcome || !!version.hypothesis;
  const time = new Date(version.time * 1000);
  const when = time.toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  return html(
    "details",
    { class: "version", open },
    html(
      "summary",
      {},
      html("b", {}, version.name),
      sign(isCorrect(version) ? "passed" : "failed"),
      isCorrect(version) ? "correct" : "not correct",
      html("small", {}, when),
    ),
    partsList({
      Hypothesis: hypothesisInWords(version),
      Changed: [version.diff && diffBlock(version.diff)],
      Timed: [version.speed && timingInWords(version, version.speed)],
      Counted: [version.counts_in_words],
      [isCorrect(version) ? "Advice" : "Faults"]: version.diagnoses.map(diagnosisCard),
    }),
  );
}

/** @param {Story} story */
export function storyCard(story) {
  const notes = notesOf(story.notes);
  return html(
    "article",
    { class: "card story", "data-exercise": story.exercise },
    html("p", { class: "eyebrow" }, story.exercise),
    html("h3", {}, story.title),
    story.signature && html("p", {}, html("code", {}, story.signature)),
    ...story.mistakes.map((mistake) => html("p", { class: "wasteful" }, `▲ ${mistake}`)),
    html("p", { class: "result" }, ...resultOf(story)),
    countsTable(story),
    ...story.versions.map(versionItem),
    partsList({ "To try next": hypothesisInWords(story) }),
    notes.length > 0 && html("div", { class: "own-notes" }, html("h4", {}, "Notes"), ...notes),
  );
}
