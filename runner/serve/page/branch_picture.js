// Who works and who sits idle: at a branch, or on a line that touches no memory.
import { warpSize } from "#report/footprint.js";
import { laneHeight, laneRow, warpFigure } from "#report/lanes.js";
import { counted } from "#report/words.js";

/** @param {number} mask */
export function lanesIn(mask) {
  return Array.from({ length: warpSize }, (_, lane) => lane).filter((lane) => (mask >>> lane) & 1);
}

/** @param {WarpStep} step */
export function splits({ active_lanes, taken_lanes }) {
  return taken_lanes !== null && taken_lanes !== 0 && taken_lanes !== active_lanes;
}

/** @param {number} active A mask. */
export function idleInWords(active) {
  const working = lanesIn(active).length;
  return working === warpSize
    ? "All 32 lanes are at work."
    : `${working} of the 32 lanes at work; ${warpSize - working} idle.`;
}

/** @param {WarpStep} step */
export function branchPicture(step) {
  const { active_lanes: active, taken_lanes: taken } = step;
  // The compiler is free to turn a condition round, so neither way is called true.
  const ways = splits(step) && taken !== null ? [active & ~taken, taken] : [];
  const [one = 0, other = 0] = ways.map((way) => lanesIn(way).length);
  const sentence =
    ways.length > 0
      ? `The warp splits: ${counted(one, "lane")} one way, and ${other} the other.`
      : `${taken === null ? "" : "The warp stays together. "}${idleInWords(active)}`;
  const names = ["lanes", "one way", "the other"];
  const rowPitch = laneHeight + 16;
  const rows = [active, ...ways].map((mask, row) =>
    laneRow(names[row] ?? "", row * rowPitch, (lane) => lanesIn(mask).includes(lane)),
  );
  const wasteful = ways.length > 0;
  const caption = `${wasteful ? "The two ways run one after the other. " : ""}A lane that is struck through sits idle.`;
  return warpFigure("branch", { sentence, wasteful, caption }, rows.length * rowPitch, rows);
}
