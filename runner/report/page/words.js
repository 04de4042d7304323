// Figures, counts and states in the words that the terminal uses too.
import { html } from "#report/dom.js";

/** @param {number} value Shown to about three digits. */
export function figure(value) {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} name Such as "bank_conflict". */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {Points} score */
export function pointsInWords({ points, proven_points, pending_points, max_points }) {
  const untimed = proven_points - points;
  const proven = ` proven, speed not measured${points > 0 ? ` for ${untimed}` : ""}`;
  const pending = pending_points > untimed ? `; ${pending_points - untimed} pending` : "";
  return `${proven_points} of ${counted(max_points, "point")}${untimed > 0 ? proven : ""}${pending}`;
}

/** @param {string} baseline */
export function baselineInWords(baseline) {
  /** @type {Record<string, string>} */
  const words = {
    memcpy: "a copy",
    cublas: "cuBLAS",
    reference: "the reference",
    upload: "a pinned upload",
  };
  return words[baseline] ?? baseline;
}

/** @param {Speed} speed */
export function speedInWords(speed) {
  return `${figure(speed.percent)}% of ${baselineInWords(speed.baseline)}'s speed`;
}

/**
 * @param {number} perSecond
 * @param {string} unit
 */
export function rate(perSecond, unit) {
  const power = Math.max(0, Math.min(5, Math.floor(Math.log10(perSecond) / 3)));
  return `${figure(perSecond / 1000 ** power)} ${["", "k", "M", "G", "T", "P"][power]}${unit}/s`;
}

/** @param {number} ms */
export function duration(ms) {
  return ms < 0.1 ? `${figure(ms * 1000)} µs` : `${figure(ms)} ms`;
}

/** @param {string} text A message, in which commands stand between backquotes. */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

const signs = { passed: "✓", failed: "✗", unmeasured: "◐", unverified: "?", unchecked: "○" };

/**
 * A state as a shape, a colour and a word for screen readers.
 * @param {RungState | null} state
 */
export function sign(state) {
  const name = state ?? "unchecked";
  return html(
    "span",
    { class: `sign ${name}`, role: "img", "aria-label": name, title: name },
    signs[name],
  );
}
