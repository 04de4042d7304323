// The addresses of the lab's views, within the page.

/** @param {{ id: string }} exercise */
export function exerciseLink(exercise) {
  return `#exercise/${exercise.id}`;
}

/** @param {string} lab */
export function questionsLink(lab) {
  return `#questions/${lab}`;
}

/** @param {string} lab */
export function presenterLink(lab) {
  return `#present/${lab}`;
}

/** @param {string} lab If empty, all that are not tracks. */
export function rooflineLink(lab) {
  return `#present/roofline/${lab}`;
}

/**
 * The first exercise that is open after this one, or else from the start.
 * @param {LabScore[]} labs
 * @param {string | null} id
 */
export function nextAfter(labs, id) {
  const all = labs.flatMap((lab) => (lab.holds_projects ? [] : lab.exercises));
  const later = all.slice(all.findIndex((each) => each.id === id) + 1);
  return [...later, ...all].find(
    (each) => each.verdict !== "passed" && !each.needs_gpu && each.id !== id,
  );
}
