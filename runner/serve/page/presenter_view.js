// One ladder or the roofline, as large as the window allows, for a projector.
import { whenChanged } from "#lab/forms.js";
import { presenterLink, rooflineLink } from "#lab/links.js";
import { showRoofline } from "#lab/roofline_slide.js";
import { get } from "#lab/server.js";
import { fill, html, redraw } from "#report/dom.js";
import { ladderChart } from "#report/ladder.js";

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/** What the back of a room can read. A phone is no projector. */
function smallestType() {
  return innerWidth < 800 ? 14 : Math.max(18, Math.min(innerWidth / 80, innerHeight / 45));
}

/**
 * At the largest type that fits. If the smallest does not, it leaves out the details.
 * @param {HTMLElement} stage
 * @param {LabScore | undefined} lab
 * @param {string} recordedOn
 */
function showLadder(stage, lab, recordedOn) {
  /** @param {HTMLElement} place */
  const fit = (place) => {
    let size = place.clientWidth / 44;
    do {
      place.style.fontSize = `${Math.max(size, smallestType())}px`;
      size *= 0.96;
    } while (size > 0.96 * smallestType() && place.scrollHeight > place.clientHeight);
    return place.scrollHeight <= place.clientHeight;
  };
  if (!lab) {
    fill(stage, "No lab of this course has a ladder.");
    return;
  }
  // It is tried out of sight, so that the bars on show glide just once.
  const trial = html("div", { class: "stage trial" }, ladderChart(lab, recordedOn));
  stage.after(trial);
  const isBrief = !fit(trial);
  trial.remove();
  redraw(stage, ladderChart(lab, recordedOn, isBrief));
  fit(stage);
}

/** @param {string[][]} labs Each one's id and title. */
function rooflineMenu(labs) {
  const options = [["", ""], ...labs].map(([id = "", title]) => {
    const value = rooflineLink(id);
    const words = id ? `${id}: ${title}` : "All labs";
    return html("option", { value, selected: !id || value === location.hash }, words);
  });
  const go = (/** @type {Event} */ { target }) =>
    location.assign(/** @type {HTMLSelectElement} */ (target).value);
  return html("select", { "aria-label": "Lab", change: go }, ...options);
}

/**
 * @param {string} subject A lab, for its ladder; if empty, the first that has one. Or "roofline/",
 *     with a lab after it to show only that one's kernels.
 * @returns {View}
 */
export function presenterView(subject) {
  const [, isRoofline, id = ""] = subject.match(/^(roofline(?:\/|$))?(.*)$/) ?? [];
  const stage = html("div", { class: "stage" });
  const others = html("span", { class: "buttons" });
  const activity = html("b", { role: "status" });
  const footer = html(
    "footer",
    { class: "buttons" },
    html("a", { href: "#charts" }, "← Charts"),
    others,
    html("button", { click: toggleFullScreen }, "Full screen"),
    activity,
  );

  let draw = () => {};
  const resizing = new ResizeObserver(() => draw());
  resizing.observe(stage, { box: "border-box" });

  const showOthers = whenChanged(
    (/** @type {Record<"all" | "ladders", string[][]>} */ { all, ladders }) =>
      fill(
        others,
        ...ladders.map(([lab = ""]) => html("a", { href: presenterLink(lab) }, `Ladder: ${lab}`)),
        isRoofline ? rooflineMenu(all) : html("a", { href: rooflineLink("") }, "Roofline"),
      ),
  );
  const show = whenChanged(
    (
      /** @type {{ roofline?: Roofline, lab?: LabScore, recordedOn: string }} */ {
        roofline,
        lab,
        recordedOn,
      },
    ) => {
      draw = () => {
        stage.style.fontSize = `${smallestType()}px`;
        return roofline ? showRoofline(stage, roofline) : showLadder(stage, lab, recordedOn);
      };
      draw();
    },
  );
  return {
    element: html("div", { class: "presenter" }, stage, footer),
    async refresh({ labs, roofline, recorded_on: recordedOn }, { checking }) {
      fill(activity, checking && `Checking ${checking}…`);
      const ladders = labs.filter((lab) => lab.ladder.length > 0);
      const lab = isRoofline ? undefined : (ladders.find((each) => each.id === id) ?? ladders[0]);
      const names = (/** @type {LabScore[]} */ some) => some.map((each) => [each.id, each.title]);
      showOthers({ all: names(labs), ladders: names(ladders.filter((each) => each !== lab)) });
      show(
        isRoofline
          ? { roofline: id ? await get("roofline", { lab: id }) : roofline, recordedOn }
          : { lab, recordedOn },
      );
    },
    leave: () => resizing.disconnect(),
  };
}
