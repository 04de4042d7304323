// Starts the browser lab: shows the view that the address names, and keeps it up to date.
import { chartsView } from "#lab/charts_view.js";
import { courseView } from "#lab/course_view.js";
import { exchangeDrafts, listenToDrafts } from "#lab/drafts.js";
import { ExerciseView } from "#lab/exercise_view.js";
import { whenChanged } from "#lab/forms.js";
import { hostedStudent } from "#lab/hosted.js";
import { leaderboardView } from "#lab/leaderboard_view.js";
import { presenterView } from "#lab/presenter_view.js";
import { questionsView } from "#lab/questions_view.js";
import { get, isRefusal, messageOf } from "#lab/server.js";
import { standingView } from "#lab/standing_view.js";
import { themeSwitch } from "#lab/theme_switch.js";
import { byId, fill, html } from "#report/dom.js";
import { pointsInWords } from "#report/words.js";

const pollMs = 300;
/** On a host a whole class is asking, and only its own pages change the files. */
const hostedPollMs = 1500;
const retryMs = 2000;

/** @type {Record<string, (subject: string) => View>} */
const views = {
  course: courseView,
  exercise: (id) => new ExerciseView(id),
  questions: questionsView,
  charts: chartsView,
  present: presenterView,
  ...(hostedStudent && { standing: standingView, leaderboard: leaderboardView }),
};

/** @type {View | undefined} */
let view;
/** @type {{ view?: View, revision?: string }} What is on the screen already. */
let drawn = {};
let wake = () => {};

function navigate() {
  view?.leave?.();
  const [, typed = "", subject = ""] = location.hash.match(/^#([^/]*)\/?(.*)$/) ?? [];
  const name = Object.hasOwn(views, typed) ? typed : "course";
  const isFirst = !view;
  view = (views[name] ?? courseView)(subject);
  document.body.dataset.view = name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  fill(byId("view"), view.element);
  if (!isFirst) {
    byId("view").focus();
  }
  wake();
}

/** @param {unknown} failure */
function troubleWith(failure) {
  if (hostedStudent) {
    return isRefusal(failure, 0) || isRefusal(failure, 502)
      ? "The class's host is not answering. Keep typing: this browser holds your text until it is back."
      : messageOf(failure);
  }
  if (isRefusal(failure, 0)) {
    return "labrun serve has stopped. Keep typing: start it again and open the address that it prints.";
  }
  if (isRefusal(failure, 401)) {
    return "labrun serve has been started again. Open the address that it printed: what you typed here will be there.";
  }
  return messageOf(failure);
}

const showTrouble = whenChanged((/** @type {string} */ trouble) =>
  fill(byId("trouble"), trouble && `▲ ${trouble}`),
);

async function refresh() {
  /** @type {LabStatus} */
  const status = await get("status");
  await exchangeDrafts(status.drafts);
  const current = view;
  if (current?.isChecking) {
    await current.followCheck?.(status);
  } else if (current !== drawn.view || status.revision !== drawn.revision) {
    /** @type {Overview} */
    const overview = await get("overview");
    document.title = `${overview.title} · labrun`;
    fill(byId("title"), overview.title);
    fill(byId("points"), pointsInWords(overview));
    fill(byId("activity"), status.checking && `Checking ${status.checking}…`);
    await current?.refresh(overview, status);
    drawn = { view: current, revision: status.revision };
  }
}

if (hostedStudent) {
  document
    .querySelector("nav")
    ?.append(
      html("a", { href: "#leaderboard" }, "Leaderboard"),
      html("a", { href: "#standing" }, "Handed in"),
    );
  byId("bar").append(html("span", { id: "student" }, hostedStudent));
}
byId("bar").append(themeSwitch());
addEventListener("hashchange", navigate);
addEventListener("focus", () => wake());
listenToDrafts(() => view?.show?.());
navigate();

// Asking is simpler than being told, and holds no connection open through a tunnel.
for (;;) {
  const woken = new Promise((resolve) => {
    wake = () => resolve(null);
  });
  const trouble = await refresh().then(() => "", troubleWith);
  showTrouble(trouble);
  const paceMs = hostedStudent && !view?.isChecking ? hostedPollMs : pollMs;
  const pause = new Promise((resolve) => setTimeout(resolve, trouble ? retryMs : paceMs));
  await Promise.race([woken, pause]);
}
