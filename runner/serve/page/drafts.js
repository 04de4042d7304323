// Every tab's drafts. This tab's go to the workspace as they are typed. A draft leaves it in just
// two ways: its own tab withdraws it, or it is moved to the backups.
import { forget, store, storedDrafts } from "#lab/outbox.js";
import { queue } from "#lab/queue.js";
import { get, request } from "#lab/server.js";
import { thisTab } from "#lab/tab.js";

/** Until then, a tab that is open delivers its draft itself. */
const strandedMs = 3000;

/** @type {Draft[]} What the workspace holds. */
let kept = [];
/** @type {Map<string, { draft: Draft, isStored: boolean, hasFailed: boolean }>} By subject. */
const unsent = new Map();
const inOrder = queue();
let lastTime = 0;
let listener = () => {};

for (const draft of storedDrafts().filter(({ tab }) => tab === thisTab)) {
  unsent.set(draft.subject, { draft, isStored: true, hasFailed: false });
}

/** @param {() => void} heard Called when a draft has come, gone, or reached the workspace. */
export function listenToDrafts(heard) {
  listener = heard;
}

/**
 * @param {Draft} one
 * @param {Draft} other
 */
const areVersions = (one, other) => one.tab === other.tab && one.subject === other.subject;

/** Newest first. */
export function allDrafts() {
  const own = [...unsent.values()].map(({ draft }) => draft);
  return [...own, ...kept.filter((draft) => !own.some((each) => areVersions(each, draft)))]
    .flatMap(({ text, ...rest }) => (text === null ? [] : [{ ...rest, text }]))
    .sort((a, b) => b.time - a.time);
}

/**
 * @param {string} subject
 * @returns {"workspace" | "on its way" | "browser" | "tab"} The safest place that has its draft.
 */
export function whereKept(subject) {
  const waiting = unsent.get(subject);
  if (!waiting?.hasFailed) {
    return waiting ? "on its way" : "workspace";
  }
  return waiting.isStored ? "browser" : "tab";
}

/**
 * @param {"keep" | "withdraw" | "retire"} action
 * @param {Draft} draft
 * @param {boolean} keepalive
 */
function post(action, { text, time, ...names }, keepalive = false) {
  const options = { method: "POST", body: action === "keep" ? text : "", keepalive };
  return request(`draft/${action}`, { ...names, time: String(time) }, options);
}

/**
 * @param {Draft} draft
 * @param {boolean} keepalive
 */
async function send(draft, keepalive = false) {
  await post(draft.text === null ? "withdraw" : "keep", draft, keepalive);
  forget(draft);
  kept = [draft, ...kept.filter((each) => !areVersions(each, draft))];
}

async function sendUnsent() {
  for (const [subject, { draft }] of [...unsent]) {
    const hasFailed = await send(draft).then(
      () => false,
      () => true,
    );
    const latest = unsent.get(subject);
    if (latest?.draft === draft && !hasFailed) {
      unsent.delete(subject);
    } else if (latest) {
      latest.hasFailed = hasFailed;
    }
    listener();
  }
}

/**
 * Replaces this tab's draft of a subject. A text of null withdraws it.
 * @param {Omit<Draft, "tab" | "time">} typed
 * @returns {number} Its time, which is later than that of every other draft.
 */
export function keepDraft(typed) {
  lastTime = Math.max(Date.now(), lastTime + 1, ...allDrafts().map(({ time }) => time + 1));
  const draft = { ...typed, tab: thisTab, time: lastTime };
  const hasFailed = unsent.get(draft.subject)?.hasFailed ?? false;
  unsent.set(draft.subject, { draft, isStored: store(draft), hasFailed });
  inOrder(sendUnsent);
  return draft.time;
}

/** @param {Draft} draft Goes to the backups, unless it has been typed in since. */
export function retireDraft(draft) {
  return inOrder(async () => {
    await sendUnsent();
    if (unsent.get(draft.subject)?.draft.time === draft.time) {
      throw new Error("Your text has not reached the workspace, so it stays here.");
    }
    await post("retire", draft);
    kept = kept.filter((each) => !areVersions(each, draft) || each.time > draft.time);
    listener();
  });
}

/** @type {string | undefined} */
let knownRevision;

/** @param {string} revision Of the workspace's drafts, which are read again if it is new. */
export function exchangeDrafts(revision) {
  return inOrder(async () => {
    await sendUnsent();
    const isFirst = knownRevision === undefined;
    const stranded = storedDrafts().filter(
      ({ tab, time }) => tab !== thisTab && (isFirst || Date.now() - time > strandedMs),
    );
    await Promise.allSettled(stranded.map((draft) => send(draft)));
    if (revision !== knownRevision || stranded.length > 0) {
      kept = (await get("drafts")).drafts;
      knownRevision = revision;
      listener();
    }
  });
}

addEventListener("beforeunload", (event) => {
  if ([...unsent.values()].some(({ isStored, hasFailed }) => hasFailed && !isStored)) {
    event.preventDefault();
  }
});
addEventListener("pagehide", () => {
  Promise.allSettled([...unsent.values()].map(({ draft }) => send(draft, true)));
});
