// Finds the way through the steps of a trace: by block, by warp, by loop turn and by instruction.
import { lanesIn, splits } from "#lab/branch_picture.js";

/**
 * Each level tells steps apart within the one before it.
 * @type {{ name: string, keyOf: (step: WarpStep) => string }[]}
 */
export const levels = [
  { name: "launch", keyOf: (step) => String(step.launch + 1) },
  { name: "block", keyOf: (step) => `(${step.block.join(", ")})` },
  { name: "warp", keyOf: (step) => String(step.warp) },
  { name: "iteration", keyOf: (step) => String(step.turn + 1) },
];

/** @param {WarpStep} step What it does, in a word or two. */
export function actionOf({ access, taken_lanes }) {
  if (access) {
    return `${access.load ? "read" : "write"} ${access.buffer || access.space}`;
  }
  return taken_lanes === null ? "lanes" : "branch";
}

/**
 * The steps that agree with this one on the first levels.
 * @param {WarpStep[]} steps
 * @param {WarpStep} step
 * @param {number} depth How many levels.
 */
export function alongside(steps, step, depth) {
  const above = levels.slice(0, depth);
  return steps.filter((other) => above.every(({ keyOf }) => keyOf(other) === keyOf(step)));
}

/** @param {WarpStep} step */
function interestOf(step) {
  if (step.access) {
    return 1 + step.access.cost - step.access.ideal_cost;
  }
  return splits(step) ? 2 : 1 - lanesIn(step.active_lanes).length / 32;
}

/** @param {WarpStep[]} steps The first of them that wastes most. */
export function mostTelling(steps) {
  return steps.reduce((best, step) => (interestOf(step) > interestOf(best) ? step : best));
}

/**
 * The step that is most like the one being shown, so that only one thing changes at a time.
 * @param {WarpStep[]} steps
 * @param {WarpStep} shown
 * @param {number} depth The first level that is still open.
 */
export function mostLike(steps, shown, depth) {
  let left = steps;
  for (const keyOf of [...levels.slice(depth).map((level) => level.keyOf), actionOf]) {
    const same = left.filter((step) => keyOf(step) === keyOf(shown));
    left = same.length > 0 ? same : left;
  }
  return left[0] ?? shown;
}
