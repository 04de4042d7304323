// Lays out the page that `labrun report` writes.
import { annotatedSource } from "#report/annotated_source.js";
import { byId, fill, html, pageData } from "#report/dom.js";
import { ladderChart } from "#report/ladder.js";
import { gallery } from "#report/pictures.js";
import { rooflineChart } from "#report/roofline.js";
import { isBegun, scoreboard, signLegend, untimedNote } from "#report/scoreboard.js";
import { storyCard } from "#report/story.js";
import { variantsChart, variantsOf } from "#report/variants.js";
import { pointsInWords } from "#report/words.js";

/** @type {ReportData} */
const { overview, galleries, sources, stories } = pageData();
const shownLabs = overview.labs.filter((lab) => !lab.track || isBegun(lab));
const untouched = overview.labs.filter((lab) => !shownLabs.includes(lab));

/** @param {ExerciseScore} exercise */
function linkToSource(exercise) {
  const index = sources.findIndex((source) => source.result.exercise === exercise.id);
  return index < 0 ? null : `#source-${index}`;
}

/**
 * The few files with most to say start open.
 * @param {AnnotatedSource} source
 * @param {number} index
 */
function sourceCard(source, index) {
  const { file, findings } = source.result;
  const body = annotatedSource(source);
  body.id = `source-${index}`;
  return html(
    "details",
    { class: "card source", open: sources.length <= 4 || findings.length > 0 },
    html("summary", {}, html("h3", {}, file)),
    body,
  );
}

/** @type {Record<string, import("#report/dom.js").Child[]>} */
const sections = {
  Ladder: shownLabs
    .filter((lab) => lab.ladder.length > 0)
    .map((lab) => html("div", { class: "card" }, ladderChart(lab, overview.recorded_on))),
  Scoreboards: [
    untimedNote(overview),
    signLegend(),
    html("div", { class: "boards" }, ...shownLabs.map((lab) => scoreboard(lab, linkToSource))),
    ...untouched.map((lab) => html("p", { class: "faint" }, `Not begun: ${lab.title}.`)),
  ],
  Projects: stories.map(storyCard),
  Variants: shownLabs
    .filter((lab) => variantsOf(lab).shown.length > 0)
    .map((lab) => html("div", { class: "card" }, variantsChart(lab))),
  Roofline: [html("div", { class: "card" }, rooflineChart(overview.roofline))],
  Images: galleries.map(({ exercise, stale, pictures }) =>
    html(
      "div",
      { class: "card" },
      html("h3", {}, exercise),
      stale &&
        html(
          "p",
          { class: "wasteful" },
          "▲ These pictures are old: an earlier version of your code made them.",
        ),
      gallery(pictures),
    ),
  ),
  Source: sources.map(sourceCard),
};
const present = Object.entries(sections).filter(([, parts]) => parts.length > 0);

document.title = `${overview.title}: report`;
fill(byId("title"), overview.title);
fill(byId("points"), pointsInWords(overview));
fill(byId("contents"), ...present.map(([name]) => html("a", { href: `#${name}` }, name)));
fill(
  byId("report"),
  ...present.map(([name, parts]) => html("section", { id: name }, html("h2", {}, name), ...parts)),
);
