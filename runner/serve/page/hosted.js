// What differs when the lab is on a class's host, and not on the student's own machine.
import { pageData } from "#report/dom.js";

/** @type {string | undefined} The student's name. Only a host gives one. */
export const hostedStudent = pageData().student;

/** @param {number} seconds Since 1970. Shown in the reader's own zone. */
export function moment(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "long" });
}

/**
 * Calls `update` now and then at this pace, for what changes with no change to the workspace.
 * @param {number} ms
 * @param {() => Promise<void>} update A failure is left for the page's own status to report.
 * @returns {() => void} Stops it.
 */
export function keepUpdating(ms, update) {
  let isStopped = false;
  const round = async () => {
    if (!isStopped) {
      await update().catch(() => {});
      setTimeout(round, ms);
    }
  };
  round();
  return () => {
    isStopped = true;
  };
}
