// What the simulator counted on a line, in a few words each.
import { counted, figure } from "#report/words.js";

/**
 * @param {LineCost} line
 * @returns {{ text: string, wasteful: boolean }[]}
 */
export function costsOf({ requests, divergent_branches }) {
  const costs = requests.map(({ requests, cost, ideal_cost, worst }) => {
    const unit = worst.space === "global" ? "sector" : "wavefront";
    const wasteful = cost > ideal_cost;
    const each = `${figure(cost / requests)} ${unit}${cost === requests ? "" : "s"}`;
    const excess = wasteful ? `, ${figure(cost / ideal_cost)}× the minimum` : "";
    return { text: `${worst.space} ${worst.load ? "load" : "store"}: ${each}${excess}`, wasteful };
  });
  if (divergent_branches > 0) {
    costs.push({ text: counted(divergent_branches, "warp divergence"), wasteful: true });
  }
  return costs;
}

/** @param {LineCost} line The sectors, wavefronts and divergent branches that it could do without. */
export function wasteOf({ requests, divergent_branches }) {
  return requests.reduce((sum, each) => sum + each.cost - each.ideal_cost, divergent_branches);
}

/**
 * The line that wastes most. Among equals it is the last, where a kernel's results go out.
 * @param {LineCost[]} lines
 */
export function costliestLine(lines) {
  return lines.toSorted((a, b) => wasteOf(a) - wasteOf(b)).at(-1);
}
