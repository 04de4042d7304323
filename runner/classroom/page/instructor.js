// Starts the instructor's page: shows the view that the address names, and keeps it up to date.
import { accountsView } from "#class/accounts_view.js";
import { nowView } from "#class/now_view.js";
import { projectorView } from "#class/projector_view.js";
import { keepUpdating } from "#lab/hosted.js";
import { leaderboardView } from "#lab/leaderboard_view.js";
import { get, messageOf } from "#lab/server.js";
import { themeSwitch } from "#lab/theme_switch.js";
import { byId, fill } from "#report/dom.js";

const updateMs = 2000;

/** @type {Map<string, (subject: string) => InstructorView>} */
const views = new Map()
  .set("accounts", () => accountsView(update))
  .set("leaderboard", leaderboardView)
  .set("present", projectorView);

/** @type {InstructorView | undefined} */
let view;

async function update() {
  try {
    /** @type {ClassStatus} */
    const status = await get("class");
    byId("title").textContent = status.title;
    await view?.show?.(status);
    fill(byId("trouble"));
  } catch (failure) {
    fill(byId("trouble"), `▲ ${messageOf(failure)}`);
  }
}

function navigate() {
  const [typed = "", ...subject] = location.hash.slice(1).split("/");
  const name = views.has(typed) ? typed : "now";
  view?.leave?.();
  view = (views.get(name) ?? nowView)(subject.join("/"));
  document.body.dataset.view = name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  fill(byId("view"), view.element);
}

byId("bar").append(themeSwitch());
addEventListener("hashchange", () => {
  navigate();
  update();
});
navigate();
keepUpdating(updateMs, update);
