// The browser's copies of drafts that have not reached the workspace yet. They outlast a reload and
// a stopped server, and any tab of the same address can deliver them.
import { keysWith, recall, remember } from "#lab/storage.js";
import { pageData } from "#report/dom.js";

const opening = `draft ${pageData().workspace} `;

/** @param {Draft} draft */
const keyOf = ({ tab, subject }) => `${opening}${tab} ${subject}`;

/**
 * @param {Draft} draft
 * @returns {boolean} Whether the browser agreed.
 */
export function store(draft) {
  return remember(keyOf(draft), { format: 2, draft });
}

/** @param {Draft} draft A later version of it stays. */
export function forget(draft) {
  if (recall(keyOf(draft))?.draft.time === draft.time) {
    remember(keyOf(draft), null);
  }
}

/** @returns {Draft[]} */
export function storedDrafts() {
  return keysWith(opening)
    .map(recall)
    .flatMap((stored) => (stored?.format === 2 ? [stored.draft] : []));
}

// Format 1 had one draft for each exercise, under the exercise's id.
for (const key of keysWith(opening)) {
  const { format, base, text } = recall(key) ?? {};
  const id = key.slice(opening.length);
  const place = { subject: `${id}.cu`, view: `exercise/${id}` };
  if (format === 1 && store({ ...place, tab: "first", time: 1, base: base.version, text })) {
    remember(key, null);
  }
}
