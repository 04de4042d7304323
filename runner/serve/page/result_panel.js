// The latest Result of the open exercise, and where to go next.
import { explainer } from "#lab/explain_view.js";
import { exerciseLink } from "#lab/links.js";
import { html } from "#report/dom.js";
import { findingCard } from "#report/findings.js";
import { verdictOf } from "#report/verdict.js";
import { figure, pointsInWords, sign, withCode } from "#report/words.js";

/** @param {Result["worksheet"][number]} row */
function worksheetRemarks(row) {
  const faults = [
    !row.flops.right && `the FLOPs: ${row.flops.remark}`,
    !row.bytes.right && `the bytes: ${row.bytes.remark}`,
    !row.regime && "no regime is predicted",
  ].filter(Boolean);
  return faults.length > 0
    ? html("p", {}, sign("failed"), ` With ${row.case}, ${faults.join("; ")}.`)
    : [];
}

/**
 * A prediction made after the check has no recording among the Result's notes yet.
 * @param {Result} result
 * @param {ExerciseScore | undefined} score
 */
function predictionInWords(result, score) {
  if (!score || score.prediction === null || result.max_points === 0) {
    return "";
  }
  const measured = result.speed ? ` and measured ${figure(result.speed.percent)}%` : "";
  const recorded =
    !result.speed && result.prediction === null && score.recorded !== null
      ? ` A recording of the course's solution, not your own speed, has ${figure(score.recorded)}%.`
      : "";
  return `You predicted ${figure(score.prediction)}%${measured}.${recorded}`;
}

/**
 * @param {Checked} checked
 * @param {object} surroundings
 * @param {ExerciseScore} [surroundings.score]
 * @param {ExerciseScore} [surroundings.next]
 * @param {(line: number, header: string | null) => void} surroundings.goTo
 */
export function resultParts({ result, texts }, { score, next, goTo }) {
  // Advice that stands at its line in the editor is not said twice.
  const findings = result.findings.filter(
    ({ severity, line, header }) => severity === "error" || line === null || header,
  );
  // A worksheet's points are the notebook's, whatever becomes of its given kernel.
  const points = result.worksheet.length > 0 && result.verdict === "failed" ? score : result;
  const remarks = [
    result.verdict !== "error" && points?.max_points && `${pointsInWords(points)}.`,
    predictionInWords(result, score),
  ];
  return [
    verdictOf(result),
    ...result.worksheet.flatMap(worksheetRemarks),
    result.worksheet.length > 0 &&
      result.verdict === "passed" &&
      html("p", {}, html("a", { href: "#charts" }, "See it on the roofline")),
    ...findings.map((finding) =>
      findingCard(finding, { texts, goTo, explain: explainer(result, goTo) }),
    ),
    result.printed &&
      html(
        "details",
        { open: true },
        html("summary", {}, "Your code printed"),
        html("pre", { class: "printed", tabindex: 0 }, result.printed),
      ),
    ...result.notes.map((note) => html("p", { class: "remark" }, ...withCode(note))),
    html(
      "p",
      { class: "buttons" },
      html("b", {}, remarks.filter(Boolean).join(" ")),
      (result.verdict === "passed" || score?.needs_gpu) &&
        result.max_points > 0 &&
        (next
          ? html("a", { href: exerciseLink(next) }, `Next: ${next.title} →`)
          : html("a", { href: "#course" }, "You have completed the course →")),
    ),
    result.verdict !== "error" &&
      html(
        "small",
        { title: result.no_gpu },
        result.backend === "sim"
          ? "Checked on the simulator, which counts but cannot time."
          : `Checked on ${result.device}${result.judged_by === "local" ? "" : ` at ${result.judged_by}`}.`,
        ` Seed ${result.seed}.`,
      ),
  ];
}
