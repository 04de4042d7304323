// Starts the browser lab: shows the view that the address names, and keeps it up to date.
import { chartsView } from "#lab/charts_view.js";
import { courseView } from "#lab/course_view.js";
import { exchangeDrafts, listenToDrafts } from "#lab/drafts.js";
import { ExerciseView } from "#lab/exercise_view.js";
import { whenChanged } from "#lab/forms.js";
import { presenterView } from "#lab/presenter_view.js";
import { questionsView } from "#lab/questions_view.js";
import { get, isRefusal, messageOf } from "#lab/server.js";
import { themeSwitch } from "#lab/theme_switch.js";
import { byId, fill } from "#report/dom.js";
import { pointsInWords } from "#report/words.js";

const pollMs = 300;
const retryMs = 2000;

/** @type {Record<string, (subject: string) => View>} */
const views = {
  course: courseView,
  exercise: (id) => new ExerciseView(id),
  questions: questionsView,
  charts: chartsView,
  present: presenterView,
};

/** @type {View | undefined} */
let view;
/** @type {{ view?: View, revision?: string }} What is on the screen already. */
let drawn = {};
let wake = () => {};

function navigate() {
  view?.leave?.();
  const [, typed = "", subject = ""] = location.hash.match(/^#([^/]*)\/?(.*)$/) ?? [];
  const [name, make] = Object.entries(views).find(([key]) => key === typed) ?? [
    "course",
    courseView,
  ];
  const isFirst = !view;
  view = make(subject);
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
  if (!current?.isChecking && (current !== drawn.view || status.revision !== drawn.revision)) {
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
  const pause = new Promise((resolve) => setTimeout(resolve, trouble ? retryMs : pollMs));
  await Promise.race([woken, pause]);
}
