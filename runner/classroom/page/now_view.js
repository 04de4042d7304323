// The class right now: who is stuck where, the commonest findings, and the queue.
import { whenChanged } from "#lab/forms.js";
import { showDialog, versionText } from "#lab/version_text.js";
import { fill, html } from "#report/dom.js";
import { table } from "#report/table.js";
import { counted, figure, spaced } from "#report/words.js";

const activeSeconds = 30 * 60;
const stuckTries = 3;
const mostQueued = 12;

/** @param {number} seconds */
function minutes(seconds) {
  return seconds < 60 ? "under a minute" : counted(Math.floor(seconds / 60), "minute");
}

/** @param {StoredVersion} version */
function outcomeInWords({ verdict, rung, percent, finding, line }) {
  const speed = percent === null ? "" : `, ${figure(percent)}%`;
  const words = {
    passed: `✓ passed${speed}`,
    partial: `◐ correct${rung ? `, on the rung ${rung}` : ""}${speed}`,
    failed: `✗ ${spaced(finding ?? "not correct")}${line ? ` at line ${line}` : ""}`,
    error: "? not judged",
  };
  return verdict ? words[verdict] : "saved";
}

/**
 * Those with the most tries come first.
 * @param {ClassStatus} status
 */
function atWork({ students, now }) {
  return students
    .flatMap(({ name, latest, tries, trying_since }) =>
      latest && now - latest.seen < activeSeconds
        ? { name, latest, tries, time: minutes(now - (trying_since ?? now)) }
        : [],
    )
    .sort((one, other) => other.tries - one.tries || other.latest.seen - one.latest.seen);
}

/** @param {ReturnType<typeof atWork>[number]} student */
function studentRow({ name, latest, tries, time }) {
  const show = async () => showDialog(name, ...(await versionText(latest.number)));
  const effort = `${tries} ${tries === 1 ? "try" : "tries"} in ${time}`;
  return [
    name,
    html("button", { class: "link", click: show, title: "Show the file" }, latest.subject),
    [outcomeInWords(latest), latest.verdict !== "passed" && html("small", {}, latest.message)],
    tries >= stuckTries ? html("b", { class: "stuck" }, `▲ ${effort}`) : tries > 0 && effort,
  ];
}

/** @param {ClassStatus} status */
function queueParts({ queue, workers, gpu, students }) {
  const names = new Map(students.map(({ number, name }) => [number, name]));
  const running = queue.filter(({ is_running }) => is_running).length;
  const ready = workers.filter(({ trouble }) => trouble === null).length;
  const done = workers.reduce((sum, { jobs }) => sum + jobs, 0);
  return [
    html("h2", {}, "The queue"),
    html(
      "p",
      {},
      `${running} running, ${queue.length - running} waiting, ${done} done since the start. `,
      `${ready} of ${counted(workers.length, "worker")} ready, on the ${gpu ?? "simulator"}.`,
    ),
    ...workers.flatMap(({ name, trouble }) =>
      trouble === null ? [] : html("p", { class: "complaint" }, `✗ ${name}: ${trouble}`),
    ),
    table(
      ["Student", "Exercise", "State"],
      queue
        .slice(0, mostQueued)
        .map(({ student, exercise, is_running, seconds }) => [
          names.get(student),
          exercise || "the roofs",
          `${is_running ? "running" : "waiting"} for ${seconds} s`,
        ]),
      "Nobody is waiting.",
    ),
  ];
}

/** @returns {InstructorView} */
export function nowView() {
  const students = html("section", { class: "card students" });
  const findings = html("section", { class: "card commonest" });
  const queue = html("section", { class: "card queue" });
  const showStudents = whenChanged((/** @type {ReturnType<typeof atWork>} */ active) =>
    fill(
      students,
      html("h2", {}, `At work in the last half hour: ${active.length}`),
      table(
        ["Student", "Exercise", "Last check", "Not passed after"],
        active.map(studentRow),
        "Nobody.",
      ),
    ),
  );
  const showFindings = whenChanged((/** @type {ClassStatus["findings"]} */ rows) =>
    fill(
      findings,
      html("h2", {}, "Commonest findings of the last hour"),
      table(
        ["Students", "Finding"],
        rows.map(({ exercise, kind, students, example }) => [
          String(students),
          [html("b", {}, spaced(kind)), ` in ${exercise}`, html("small", {}, example)],
        ]),
        "None.",
      ),
    ),
  );
  return {
    element: html("div", { class: "page two-columns" }, students, html("div", {}, findings, queue)),
    show(status) {
      showStudents(atWork(status));
      showFindings(status.findings);
      fill(queue, ...queueParts(status));
    },
  };
}
