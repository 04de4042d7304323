// On a class's host: which version of each file counts for the grade, and the way to a terminal.
import { whenChanged } from "#lab/forms.js";
import { keepUpdating, moment } from "#lab/hosted.js";
import { exerciseLink } from "#lab/links.js";
import { addressOf, get } from "#lab/server.js";
import { showDialog, versionText } from "#lab/version_text.js";
import { fill, html } from "#report/dom.js";
import { table } from "#report/table.js";
import { counted, figure } from "#report/words.js";

const updateMs = 3000;

/** @param {StoredVersion} version */
function stateInWords({ is_notebook, state, rung, percent, points, pending_points }) {
  const reached = `${rung ? ` · rung ${rung}` : ""}${percent ? ` · ${figure(percent)}%` : ""}`;
  const worth = `${counted(points, "point")}${pending_points ? `, ${pending_points} pending` : ""}`;
  const words = {
    saved: "saved",
    wrong: "✗ not correct yet",
    handed_in: "◐ waiting to be measured",
    correct: `✓ correct${reached} · ${worth}`,
  };
  return is_notebook ? "saved" : words[state];
}

/** @param {StoredVersion} version */
function versionRow(version) {
  const { subject, is_notebook, number, arrived } = version;
  const name = is_notebook ? `${subject}'s notebook` : subject;
  const show = async () => showDialog(`${name}, as it counts`, ...(await versionText(number)));
  return [
    is_notebook ? name : html("a", { href: exerciseLink({ id: subject }) }, name),
    stateInWords(version),
    moment(arrived),
    html("button", { click: show }, "Show"),
  ];
}

/** @param {Standing} standing */
function countedCard({ rule, closed_labs, counted: versions }) {
  const titles = ["File", "State", "Handed in", ""];
  return [
    html("h2", {}, "What counts for your grade"),
    html("p", {}, `Each check hands your file in. ${rule}`),
    closed_labs.length > 0 &&
      html("p", { class: "closed" }, `▲ Closed, so nothing new counts: ${closed_labs.join(", ")}.`),
    table(titles, versions.map(versionRow), "You have handed nothing in yet."),
  ];
}

function terminalCard() {
  const commands = ["unzip cuda.zip", "labrun init cuda", "cd cuda", "labrun join 'YOUR LINK'"];
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Your files"),
    html(
      "p",
      {},
      html(
        "a",
        { class: "primary", href: addressOf("download"), download: "cuda.zip" },
        "Download your workspace",
      ),
    ),
    html("p", {}, "To go on in a terminal, install labrun and run these with this page's link:"),
    html("pre", {}, commands.join("\n")),
    html(
      "p",
      { class: "faint" },
      "Checks from a terminal count too, and are listed above. They do not change the files that you edit here.",
    ),
  );
}

/** @returns {View} */
export function standingView() {
  const card = html("section", { class: "card counted" });
  const draw = whenChanged((/** @type {Standing} */ now) => fill(card, ...countedCard(now)));
  return {
    element: html("div", { class: "page narrow" }, card, terminalCard()),
    refresh() {},
    leave: keepUpdating(updateMs, async () => draw(await get("standing"))),
  };
}
