// A Result's verdict, rungs and speed.
import { html } from "#report/dom.js";
import { counted, duration, figure, rate, sign, speedInWords, withCode } from "#report/words.js";

/** @param {Result} result */
function headline({ verdict, error, findings, cases_passed }) {
  if (verdict === "error") {
    return [sign("unverified"), ` Not judged: ${error}`];
  }
  if (verdict === "failed") {
    const compiles = findings.every((finding) => finding.kind !== "compile_error");
    return [sign("failed"), compiles ? " Not correct yet" : " Does not compile yet"];
  }
  return [sign("passed"), ` Correct on ${counted(cases_passed, "case")}`];
}

/**
 * @param {Rung} rung
 * @param {Speed | null} speed
 */
function passMarkInWords({ pass_mark, provisional, evidence }, speed) {
  if (speed === null || pass_mark === null) {
    return "";
  }
  const remark = provisional ? " (provisional: not set for this GPU)" : "";
  const needed = speedInWords({ ...speed, percent: pass_mark }) + remark;
  if (speed.percent >= pass_mark) {
    return `it reaches the pass mark, ${needed}`;
  }
  return `it must ${evidence.every(({ holds }) => holds) ? "" : "also "}reach ${needed}`;
}

/**
 * @param {Rung} rung
 * @param {Speed | null} speed
 */
function rungRow(rung, speed) {
  const { name, state, reason } = rung;
  return html(
    "li",
    { "data-rung": name, "data-state": state },
    sign(state),
    html("b", {}, name),
    html("span", {}, [reason, passMarkInWords(rung, speed)].filter(Boolean).join("; ")),
  );
}

/**
 * @param {Speed} speed
 * @param {Result} result
 */
function speedBar(speed, { rungs, timed_case, device }) {
  const marks = rungs.flatMap(({ name, pass_mark }) =>
    pass_mark === null ? [] : html("i", { style: `left: ${pass_mark}%`, title: name }),
  );
  const width = `width: ${Math.min(100, speed.percent)}%`;
  return html(
    "div",
    { class: "speed" },
    html("b", {}, speedInWords(speed)),
    html(
      "div",
      { class: "progress" },
      html("span", { class: "solid", "data-glide": "speed", style: width }),
      ...marks,
    ),
    html(
      "small",
      {},
      `Yours took ${duration(speed.ms)} and the baseline ${duration(speed.baseline_ms)}, with ${timed_case}, on ${device}`,
    ),
  );
}

/** @param {Figures} figures */
function figuresInWords({ case: sizes, bytes_per_second, footprint_bytes, relative_error }) {
  const parts = [
    bytes_per_second !== null && `Bandwidth ${rate(bytes_per_second, "B")}`,
    `Memory footprint ${figure(footprint_bytes / 1e6)} MB`,
    `Relative error ${relative_error.toExponential(1)}`,
    bytes_per_second === null && sizes,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Result} result */
export function verdictOf(result) {
  const correct = result.verdict === "passed" || result.verdict === "partial";
  const rungs = result.rungs.map((rung) => rungRow(rung, result.speed));
  return html(
    "div",
    { class: "verdict", "data-verdict": result.verdict },
    html("p", { class: "headline" }, ...headline(result)),
    correct && html("ul", {}, ...rungs),
    result.speed && speedBar(result.speed, result),
    result.figures && html("p", {}, figuresInWords(result.figures)),
    result.summary && html("p", {}, ...withCode(result.summary)),
  );
}
