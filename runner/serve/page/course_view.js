// The course map: every lab with its progress, and what to do next.
import { allDrafts } from "#lab/drafts.js";
import { whenChanged } from "#lab/forms.js";
import { hostedStudent } from "#lab/hosted.js";
import { exerciseLink, nextAfter, questionsLink } from "#lab/links.js";
import { fill, html } from "#report/dom.js";
import { scoreboard, signLegend, untimedNote } from "#report/scoreboard.js";

/** @param {LabScore} lab */
function labCard(lab) {
  const card = scoreboard(lab, exerciseLink);
  if (lab.questions.asked > 0) {
    card.append(html("a", { href: questionsLink(lab.id) }, "Checkpoint questions"));
  }
  return card;
}

/** @returns {View} */
export function courseView() {
  const element = html("div", { class: "page" });
  const unsaved = html("p", { class: "buttons drafts" });
  const showDrafts = whenChanged((/** @type {string[]} */ views) =>
    fill(
      unsaved,
      views.length > 0 && html("b", {}, "● Not saved yet, so not counted:"),
      ...views.map((view) => html("a", { href: `#${view}` }, view.replace(/^exercise\//, ""))),
    ),
  );
  const show = () => showDrafts([...new Set(allDrafts().map(({ view }) => view))].sort());
  const refresh = whenChanged((/** @type {Overview} */ overview) => {
    const next = nextAfter(overview.labs, null);
    show();
    fill(
      element,
      html(
        "div",
        { class: "buttons heading" },
        html("h2", {}, next ? "The course" : "✓ You have completed the course"),
        next && html("a", { class: "primary", href: exerciseLink(next) }, `Next: ${next.title} →`),
      ),
      unsaved,
      untimedNote(hostedStudent ? { ...overview, ways_to_measure: "" } : overview),
      signLegend(),
      html("div", { class: "boards" }, ...overview.labs.map(labCard)),
    );
  });
  return { element, refresh, show };
}
