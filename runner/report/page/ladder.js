// A lab's ladder as a bar chart: the student's speeds beside the lecture's and the recorded ones.
// Where nothing has been timed, it shows what the simulator counted.
import { html } from "#report/dom.js";
import { baselineInWords, figure, rate, sign } from "#report/words.js";

/** @typedef {"yours" | "recorded" | "lecture"} Series */

/** @param {ExerciseScore} exercise Why it has no bar of the student's own. */
function whyUntimed({ needs_gpu, stale, verdict }) {
  if (needs_gpu || stale) {
    return [needs_gpu ? "only a GPU can judge it" : "edited since its last check"];
  }
  if (!verdict) {
    return ["not checked yet"];
  }
  const words = {
    passed: "correct, but not timed",
    partial: "correct, but a rung is not passed",
    failed: "not correct yet",
    error: "not judged",
  };
  return [sign(verdict === "passed" ? "passed" : "failed"), ` ${words[verdict]}`];
}

/**
 * @param {LadderStep} step
 * @param {ExerciseScore} exercise
 * @returns {Record<Series, { percent: number | null, flops: number | null }>} FLOPs per second.
 */
function speedsOf(step, { best_speed }) {
  const { recorded, lecture, recorded_flops_per_second: flops } = step;
  return {
    yours: { percent: step.percent, flops: best_speed && (1e3 * step.flops) / best_speed.ms },
    recorded: { percent: recorded, flops },
    lecture: {
      percent: lecture,
      flops: lecture && recorded && flops && (flops * lecture) / recorded,
    },
  };
}

/** @param {...import("#report/dom.js").Child} words */
function countRow(...words) {
  return html(
    "div",
    { class: "bar counted" },
    html("span", { class: "series" }, "counted"),
    html("span", { class: "track" }, html("span", {}, ...words)),
  );
}

/**
 * @param {LabScore} lab
 * @param {string} recordedOn The GPU that the course's solutions were timed on.
 * @param {boolean} isBrief With two lines for a step, and no more.
 */
export function ladderChart(lab, recordedOn, isBrief = false) {
  const steps = lab.ladder.map((step) => {
    const exercise = /** @type {ExerciseScore} */ (
      lab.exercises.find((each) => each.id === step.exercise)
    );
    return { step, exercise, speeds: speedsOf(step, exercise) };
  });
  // Each arithmetic has a baseline of its own, so percentages of two do not compare.
  const isMixed = new Set(lab.ladder.map((step) => step.arithmetic)).size > 1;
  const axis = isMixed ? "flops" : "percent";
  const lengths = steps.flatMap(({ speeds }) =>
    Object.values(speeds).map((each) => each[axis] ?? 0),
  );
  const end = Math.max(10, ...lengths);

  /**
   * @param {(typeof steps)[number]} step
   * @param {Series} series
   * @param {...import("#report/dom.js").Child} remarks
   */
  const bar = ({ step, speeds }, series, ...remarks) => {
    const { percent, flops } = speeds[series];
    const label = isMixed && flops ? `${rate(flops, "FLOP")} · ` : "";
    return html(
      "div",
      { class: `bar ${series}` },
      html("span", { class: "series" }, series),
      html(
        "span",
        { class: "track" },
        html("span", {
          class: "length",
          "data-glide": `${step.exercise} ${series}`,
          style: `width: calc(${(speeds[series][axis] ?? 0) / end} * (100% - var(--label)))`,
        }),
        percent !== null && html("b", {}, `${label}${figure(percent)}%`),
        remarks.some(Boolean) && html("small", {}, ...remarks),
      ),
    );
  };

  /** @param {(typeof steps)[number]} each */
  const item = (each) => {
    const { step, exercise } = each;
    const isTimed = step.percent !== null;
    const counts = isTimed ? [] : Object.values(step.counted);
    const predicted =
      exercise.prediction !== null && `you predicted ${figure(exercise.prediction)}%`;
    const standing = isTimed ? [] : whyUntimed(exercise);
    // One count can stand for all only if all of them hold.
    const isOneCount = isBrief && counts.length > 0 && exercise.verdict === "passed";
    return html(
      "li",
      { "data-exercise": step.exercise },
      html(
        "div",
        { class: "step" },
        html("b", {}, step.exercise.slice(lab.id.length + 1)),
        !isBrief && html("small", {}, exercise.title),
      ),
      html(
        "div",
        {},
        isOneCount
          ? countRow(standing[0], ` ${counts.at(-1)}`)
          : bar(each, "yours", ...standing, predicted && `${isTimed ? "" : "; "}${predicted}`),
        ...(isBrief ? [] : counts).map((clause) => countRow(clause)),
        step.recorded !== null && bar(each, "recorded"),
        step.lecture !== null && bar(each, "lecture"),
      ),
    );
  };

  const baseline = baselineInWords(lab.ladder_baseline);
  const items = steps.flatMap((each, index) => {
    const { arithmetic } = each.step;
    const opensPart = isMixed && arithmetic !== steps[index - 1]?.step.arithmetic;
    const heading = `${arithmetic}: % of ${baseline} with the same arithmetic`;
    return [opensPart && html("li", { class: "part" }, heading), item(each)];
  });
  const has = (/** @type {Series} */ series) =>
    steps.some(({ speeds }) => speeds[series].percent !== null);
  const isCounted = lab.ladder.some(
    (step) => step.percent === null && Object.keys(step.counted).length > 0,
  );
  return html(
    "figure",
    { class: ["ladder", isBrief && "brief", isMixed && "mixed"].filter(Boolean).join(" ") },
    html("h3", {}, `${lab.title}: ${isMixed ? "FLOPs per second" : `percent of ${baseline}`}`),
    html("ol", {}, ...items),
    html(
      "figcaption",
      {},
      has("yours") && "Yours: your file, timed on your GPU. ",
      isCounted && "Counted: by the simulator, and not a speed. ",
      has("recorded") && `Recorded: the course's solution, timed earlier on ${recordedOn}. `,
      has("lecture") &&
        "Lecture: the figure that the lecture quotes. Figures differ from card to card.",
    ),
  );
}
