// One lab's scoreboard: its exercises, their rungs, and what they have earned.
import { html } from "#report/dom.js";
import { figure, pointsInWords, sign, speedInWords, withCode } from "#report/words.js";

/** @param {LabScore} lab */
export function isBegun(lab) {
  return lab.exercises.some((exercise) => exercise.verdict || exercise.stale);
}

/** @param {Points} score */
function progressBar(score) {
  const share = (/** @type {number} */ points) =>
    `width: ${(100 * points) / Math.max(1, score.max_points)}%`;
  return html(
    "div",
    { class: "progress", role: "img", "aria-label": pointsInWords(score) },
    html("span", { class: "solid", style: share(score.points) }),
    html("span", { class: "hatched", style: share(score.proven_points - score.points) }),
  );
}

/** What the signs beside the exercises mean. */
export function signLegend() {
  return html(
    "p",
    { class: "legend" },
    html("span", {}, sign("passed"), " passed"),
    html("span", {}, sign("unmeasured"), " the technique holds; speed not measured"),
    html("span", {}, sign("unverified"), " not counted"),
    html("span", {}, sign("failed"), " not yet"),
    html("span", {}, sign(null), " not checked"),
  );
}

/** @param {Overview} overview */
export function untimedNote({ labs, pending_points, recorded_on, ways_to_measure }) {
  const awaitsGpu = labs.some((lab) => lab.exercises.some((each) => each.needs_gpu));
  const words =
    "Proven points are for code that is correct, and whose counts show the technique. A recorded " +
    `speed is not yours. It is the speed of the course's solution for the same rung, on ${recorded_on}. `;
  return (
    (pending_points > 0 || awaitsGpu) &&
    html("p", { class: "untimed" }, words, ...withCode(ways_to_measure))
  );
}

/** @param {ExerciseScore} exercise */
function remarkOn({ needs_gpu, stale, best_speed, prediction, recorded }) {
  if (needs_gpu || stale) {
    return needs_gpu ? "only a GPU can judge it" : "edited since its last check";
  }
  const predicted = prediction === null ? "" : `predicted ${figure(prediction)}%`;
  if (best_speed) {
    return [speedInWords(best_speed), predicted].filter(Boolean).join(", ");
  }
  return predicted && recorded !== null ? `${predicted}, recorded ${figure(recorded)}%` : "";
}

/**
 * @param {ExerciseScore} exercise
 * @param {string | null} link
 */
function exerciseRow(exercise, link) {
  const rungs = exercise.rungs.map((rung) => {
    const mark = sign(rung.state);
    mark.title = `${rung.name}: ${mark.title}`;
    mark.ariaLabel = mark.title;
    return mark;
  });
  const remark = remarkOn(exercise);
  return html(
    "tr",
    { "data-exercise": exercise.id },
    html(
      "th",
      { scope: "row" },
      link ? html("a", { href: link }, exercise.title) : exercise.title,
      remark && html("small", {}, remark),
    ),
    html("td", { class: "rungs" }, ...rungs),
    exercise.max_points > 0 &&
      html("td", { class: "number" }, `${exercise.proven_points}/${exercise.max_points}`),
  );
}

/** @param {LabScore} lab */
function creditInWords({ questions, predictions }) {
  const answers = questions.unmarked > 0 ? "answered" : "right";
  return [
    questions.asked > 0 && `${questions[answers]} of ${questions.asked} questions ${answers}`,
    predictions.asked > 0 && `${predictions.made} of ${predictions.asked} predictions made`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {LabScore} lab
 * @param {(exercise: ExerciseScore) => string | null} linkTo
 */
export function scoreboard(lab, linkTo) {
  return html(
    "section",
    { class: "card scoreboard" },
    html("p", { class: "eyebrow" }, lab.track ? `Track · ${lab.id}` : lab.id),
    html("h3", {}, lab.title),
    !lab.holds_projects && progressBar(lab),
    html(
      "p",
      { class: "total" },
      lab.holds_projects
        ? "Not for points"
        : `${lab.complete ? "✓ Complete: " : ""}${pointsInWords(lab)}`,
    ),
    html("table", {}, ...lab.exercises.map((each) => exerciseRow(each, linkTo(each)))),
    html("p", { class: "faint credit" }, creditInWords(lab)),
    ...lab.notebook_mistakes.map((mistake) => html("p", { class: "wasteful" }, `▲ ${mistake}`)),
  );
}
