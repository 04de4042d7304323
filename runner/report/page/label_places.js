// Finds room on a plot for the label of each mark.

/** Past this many free places, a long line is harder to follow than one that crosses a text. */
const nearby = 600;

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/**
 * @param {Point} centre
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxAround({ x, y }, width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/**
 * Small boxes that together cover a line.
 * @param {Point} from
 * @param {Point} to
 * @param {number} thickness
 */
export function boxesAlong(from, to, thickness) {
  const count = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 10));
  return Array.from({ length: count + 1 }, (_, index) => {
    const share = index / count;
    const centre = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    return boxAround(centre, thickness, thickness);
  });
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  return (
    one.left < other.right &&
    other.left < one.right &&
    one.top < other.bottom &&
    other.top < one.bottom
  );
}

/**
 * @param {Box} box
 * @param {Point} point
 * @returns {Point}
 */
function nearestOf(box, { x, y }) {
  return {
    x: Math.max(box.left, Math.min(box.right, x)),
    y: Math.max(box.top, Math.min(box.bottom, y)),
  };
}

/**
 * Each label gets the nearest free place, and if it can, one whose line crosses no other text.
 * The highest marks choose first, so that the labels of a stack stand in its order.
 * @param {(Point & { width: number })[]} marks With the width of each one's label.
 * @param {number} height Of a label.
 * @param {Box} frame
 * @param {{ lines: Box[], texts: Box[] }} drawn What else no label may cover.
 * @returns {{ centre: Point, tie: Point }[]} `tie` is where its line meets the label.
 */
export function placeLabels(marks, height, frame, drawn) {
  const step = height / 2;
  const taken = [
    ...drawn.lines,
    ...drawn.texts,
    ...marks.map((mark) => boxAround(mark, 2 * height, height)),
  ];
  const labels = [...drawn.texts];
  /** @type {Box[]} */
  const lines = [];
  const placeFor = (/** @type {(typeof marks)[number]} */ mark) => {
    const places = [];
    for (let y = frame.top + step; y <= frame.bottom - step; y += step) {
      for (let x = frame.left + mark.width / 2; x <= frame.right - mark.width / 2; x += step) {
        const box = boxAround({ x, y }, mark.width, height);
        const tie = nearestOf(box, mark);
        const distance =
          Math.hypot(tie.x - mark.x, tie.y - mark.y) + Math.hypot(x - mark.x, y - mark.y) / 10;
        places.push({ centre: { x, y }, box, tie, distance });
      }
    }
    const free = places
      .filter(({ box }) => !taken.some((other) => overlap(box, other)))
      .sort((a, b) => a.distance - b.distance);
    const place =
      free
        .slice(0, nearby)
        .find(
          ({ box, tie }) =>
            !lines.some((line) => overlap(box, line)) &&
            !boxesAlong(mark, tie, 2).some((line) => labels.some((label) => overlap(line, label))),
        ) ?? free[0];
    if (place) {
      taken.push(place.box);
      labels.push(place.box);
      lines.push(...boxesAlong(mark, place.tie, 2));
    }
    return place;
  };
  const chosen = new Map(marks.toSorted((a, b) => a.y - b.y).map((mark) => [mark, placeFor(mark)]));
  return marks.map((mark) => chosen.get(mark) ?? { centre: mark, tie: mark });
}
