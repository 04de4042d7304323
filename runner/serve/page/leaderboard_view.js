// On a class's host: each exercise's best measured speeds.
import { whenChanged } from "#lab/forms.js";
import { hostedStudent, keepUpdating } from "#lab/hosted.js";
import { get, post } from "#lab/server.js";
import { fill, html } from "#report/dom.js";
import { baselineInWords, counted, duration, figure } from "#report/words.js";

const updateMs = 3000;

/** @param {ExerciseBoard} board */
function boardCard({ exercise, title, baseline, entrants, rows }) {
  const longest = Math.max(100, ...rows.map(({ percent }) => percent));
  const lines = rows.map(({ rank, name, percent, ms, is_you }) =>
    html(
      "tr",
      { class: is_you ? "you" : null },
      html("td", { class: "number" }, String(rank)),
      html(
        "td",
        { class: "entrant" },
        is_you ? `${name} (you)` : name,
        html(
          "div",
          { class: "progress" },
          html("span", { class: "solid", style: `width: ${(100 * percent) / longest}%` }),
        ),
      ),
      html("td", { class: "number" }, `${figure(percent)}%`, html("small", {}, duration(ms))),
    ),
  );
  return html(
    "section",
    { class: "card ranking" },
    html("p", { class: "eyebrow" }, exercise),
    html("h3", {}, html("a", { href: `#leaderboard/${exercise}` }, title)),
    html(
      "p",
      { class: "faint" },
      `${counted(entrants, "student")}, in % of ${baselineInWords(baseline)}`,
    ),
    html("table", { class: "class-table" }, ...lines),
  );
}

/**
 * @param {string} exercise If empty, the top of each.
 * @returns {View}
 */
export function leaderboardView(exercise) {
  const element = html("div", { class: "page" });
  const update = async () => draw(await get("leaderboard", { exercise }));
  const showMeAs = (/** @type {string} */ as) => () => post("show-me", { as }).then(update);
  const draw = whenChanged((/** @type {Leaderboard} */ { device, you, exercises }) =>
    fill(
      element,
      html("h2", {}, device ? `The best speeds on the ${device}` : "The leaderboard"),
      you &&
        html(
          "p",
          { class: "buttons" },
          `You are shown as ${you}.`,
          you === hostedStudent
            ? html("button", { click: showMeAs("alias") }, "Show an alias")
            : html("button", { click: showMeAs("name") }, "Show my name"),
        ),
      exercises.length === 0 &&
        html(
          "p",
          { class: "faint" },
          device
            ? "Nobody has a measured speed here yet."
            : "The host has no GPU, and the simulator measures no speeds. So nobody is ranked.",
        ),
      html("div", { class: "boards" }, ...exercises.map(boardCard)),
    ),
  );
  return { element, refresh() {}, leave: keepUpdating(updateMs, update) };
}
