// One request to memory: each lane wired to the sector or the bank that it touches.
import { svg } from "#report/dom.js";
import {
  bankBytes,
  bankCount,
  sectorBytes,
  sectorsOf,
  turnsOf,
  warpSize,
} from "#report/footprint.js";
import { laneHeight, laneRow, leftOf, pitch, rowName, warpFigure } from "#report/lanes.js";
import { counted } from "#report/words.js";

const memoryTop = 76;
const rowHeight = 18;
const tallest = 8 * rowHeight;

/**
 * @param {number} lane
 * @param {number} x Where it ends, at the top of the memory.
 */
function wire(lane, x) {
  const from = leftOf(lane) + pitch / 2;
  const middle = (laneHeight + memoryTop) / 2;
  return svg("path", {
    class: "wire",
    "data-lanes": lane,
    d: `M${from} ${laneHeight}C${from} ${middle} ${x} ${middle} ${x} ${memoryTop}`,
  });
}

/**
 * Bytes that lanes use, with the lane's number, or how many lanes share them.
 * @param {{ x: number, y: number, width: number, height: number }} box
 * @param {number[]} lanes
 * @param {number} byte
 * @param {boolean} waits
 */
function usedCell(box, lanes, byte, waits = false) {
  const label = lanes.length > 1 ? `×${lanes.length}` : String(lanes[0]);
  return svg(
    "g",
    { class: waits ? "used waits" : "used", "data-lanes": lanes.join(" ") },
    svg("title", {}, `Byte ${byte}: lane${lanes.length > 1 ? "s" : ""} ${lanes.join(", ")}`),
    svg("rect", box),
    box.height >= 12 && svg("text", { x: box.x + box.width / 2, y: box.y + box.height / 2 }, label),
  );
}

/** @param {WarpAccess} access */
function sectorParts(access) {
  const sectors = sectorsOf(access);
  const span = Math.min((pitch * warpSize) / sectors.length, pitch * 8);
  const start = leftOf(warpSize / 2) - (span * sectors.length) / 2;
  const width = Math.min(span - 3, 72);
  const byteHeight = tallest / sectorBytes;
  const labelEvery = Math.ceil(52 / span);
  const parts = sectors.flatMap(({ sector, parts }, index) => {
    const middle = start + (index + 0.5) * span;
    const x = middle - width / 2;
    return [
      svg("rect", { class: "sector", x, y: memoryTop, width, height: tallest }),
      ...parts.flatMap(({ byte, lanes }) => [
        ...lanes.map((lane) => wire(lane, middle)),
        usedCell(
          {
            x,
            y: memoryTop + byte * byteHeight,
            width,
            height: access.bytes_per_lane * byteHeight,
          },
          lanes,
          sector * sectorBytes + byte,
        ),
      ]),
      svg(
        "text",
        { class: "tick", x: middle, y: memoryTop + tallest + 12 },
        index % labelEvery === 0 && String(sector * sectorBytes),
      ),
    ];
  });
  const names = [
    rowName("sectors", memoryTop + tallest / 2),
    rowName("byte", memoryTop + tallest + 12),
  ];
  return { parts: [...names, ...parts], height: memoryTop + tallest + 20 };
}

/** @param {WarpAccess} access */
function bankParts(access) {
  const { services, turns } = turnsOf(access);
  const height = Math.min(pitch, tallest / turns);
  const first = memoryTop + rowHeight;
  const labelEvery = Math.ceil(16 / height);
  const banks = Array.from({ length: bankCount }, (_, bank) => [
    svg("rect", {
      class: "bank",
      x: leftOf(bank) + 1,
      y: memoryTop,
      width: pitch - 2,
      height: rowHeight + turns * height,
    }),
    svg("text", { class: "tick", x: leftOf(bank) + pitch / 2, y: memoryTop + 9 }, String(bank)),
  ]);
  const names = Array.from({ length: turns }, (_, turn) => turn + 1)
    .filter((turn) => turn % labelEvery === 0)
    .map((turn) => rowName(`pass ${turn}`, first + (turn - 0.5) * height));
  const cells = services.map(({ bank, turn, word, lanes }) =>
    usedCell(
      { x: leftOf(bank) + 1, y: first + turn * height, width: pitch - 2, height },
      lanes,
      word * bankBytes,
      turn >= access.ideal_cost,
    ),
  );
  const wires = access.offsets.flatMap((offset, lane) =>
    offset === null ? [] : wire(lane, leftOf(Math.floor(offset / bankBytes) % bankCount) + 12),
  );
  return {
    parts: [rowName("banks", memoryTop + 9), ...banks.flat(), ...names, ...wires, ...cells],
    height: first + turns * height + 4,
  };
}

/** @param {WarpAccess} access What it costs, in a sentence. */
function accessInWords({ space, load, buffer, cost, ideal_cost }) {
  const price = counted(cost, space === "global" ? "sector" : "wavefront");
  const verdict = cost > ideal_cost ? `; ${ideal_cost} would be enough` : ", the minimum";
  const name = buffer ? `\`${buffer}\`` : `${space} memory`;
  return `${load ? "Reading" : "Writing"} ${name} takes ${price}${verdict}.`;
}

/** @param {WarpAccess} access */
export function accessPicture(access) {
  const global = access.space === "global";
  const { parts, height } = global ? sectorParts(access) : bankParts(access);
  const lanes = laneRow("lanes", 0, (lane) => access.offsets[lane] !== null);
  const wasteful = access.cost > access.ideal_cost;
  const caption = global
    ? "Each column is a sector: 32 bytes that memory always moves together. The empty parts are moved but not used."
    : "Each column is a bank. Each row is one pass (wavefront), in which a bank serves one word. Extra rows are a bank conflict.";
  const words = { sentence: accessInWords(access), wasteful, caption };
  return warpFigure("access", words, height, [lanes, ...parts]);
}
