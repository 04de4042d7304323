// The class on one lab's ladder, for a projector. It shows no names.
import { whenChanged } from "#lab/forms.js";
import { get } from "#lab/server.js";
import { fill, html } from "#report/dom.js";
import { baselineInWords, counted, figure, spaced } from "#report/words.js";

const mostRoomySteps = 11;

/**
 * The class in one bar: the highest rung first, then those who are trying, then the rest.
 * @param {ClassStep} step
 * @param {number} all
 */
function rungBar({ rungs, trying }, all) {
  const groups = [
    ...rungs
      .map(({ name, students }, index) => ({ name, students, height: (index + 1) / rungs.length }))
      .reverse(),
    { name: "trying", students: trying, height: 0 },
  ].filter(({ students }) => students > 0);
  const parts = groups.map(({ students, height }) =>
    html("span", {
      class: height > 0 ? "holds" : "trying",
      style: `width: ${(100 * students) / all}%; --height: ${height}`,
    }),
  );
  const words = groups.map(({ name, students }) => `${students} ${spaced(name)}`).join(" · ");
  return html("div", {}, html("div", { class: "crowd" }, ...parts), html("span", {}, words));
}

/**
 * A dot for each student's speed.
 * @param {ClassStep} step
 * @param {number} longest
 */
function speedStrip({ speeds, lecture, baseline }, longest) {
  const at = (/** @type {number} */ percent) => `left: ${(100 * percent) / longest}%`;
  const [median, best] = [speeds[Math.floor((speeds.length - 1) / 2)], speeds.at(-1)];
  const words = [
    best !== undefined &&
      `median ${figure(median ?? 0)}%, best ${figure(best)}% of ${baselineInWords(baseline)}`,
    lecture !== null && `│ lecture ${figure(lecture)}%`,
  ];
  return html(
    "div",
    {},
    html(
      "div",
      { class: "strip" },
      ...speeds.map((percent) => html("span", { style: at(percent) })),
      lecture !== null && html("i", { style: at(lecture) }),
    ),
    html("span", {}, words.filter(Boolean).join(" ")),
  );
}

/** @param {ClassLadder} ladder */
function ladderParts({ title, students, steps }) {
  const speeds = steps.flatMap((step) => step.speeds);
  const longest = Math.max(100, ...speeds, ...steps.map(({ lecture }) => lecture ?? 0));
  const rows = steps.map((step) =>
    html(
      "li",
      { "data-exercise": step.exercise },
      html("b", {}, step.title),
      rungBar(step, students),
      speeds.length > 0 && speedStrip(step, longest),
    ),
  );
  return [
    html("h2", {}, `${title} · ${counted(students, "student")}`),
    html(
      "ol",
      { "data-timed": speeds.length > 0, "data-long": steps.length > mostRoomySteps },
      ...rows,
    ),
  ];
}

/**
 * With no lab named, the one that most students are at.
 * @param {ClassStatus} status
 */
function busiestLab({ labs, students }) {
  const count = (/** @type {string} */ id) =>
    students.filter(({ latest }) => latest?.subject.startsWith(`${id}/`)).length;
  return labs.map(({ id }) => id).sort((one, other) => count(other) - count(one))[0] ?? "";
}

/**
 * @param {string} named
 * @returns {InstructorView}
 */
export function projectorView(named) {
  const stage = html("div", { class: "stage class-ladder" });
  const turn = () => {
    location.hash = `#present/${menu.value}`;
  };
  const menu = html("select", { "aria-label": "Lab", change: turn });
  const footer = html("footer", { class: "buttons" }, menu, html("a", { href: "#now" }, "Leave"));
  const draw = whenChanged((/** @type {ClassLadder} */ ladder) =>
    fill(stage, ...ladderParts(ladder)),
  );
  return {
    element: html("div", { class: "presenter" }, stage, footer),
    async show(status) {
      if (!menu.value) {
        const first = named || busiestLab(status);
        const option = (/** @type {{ id: string, title: string }} */ { id, title }) =>
          html("option", { value: id, selected: id === first }, title);
        fill(menu, ...status.labs.map(option));
      }
      draw(await get("class/ladder", { lab: menu.value }));
    },
  };
}
