// The panel under the editor: the warp on the cursor's line, or the images of the last check.
import { whenChanged } from "#lab/forms.js";
import { ringPictures } from "#lab/ring_picture.js";
import { addressOf, get, messageOf } from "#lab/server.js";
import { warpPanel } from "#lab/warp_panel.js";
import { fill, html } from "#report/dom.js";
import { costliestLine } from "#report/line_costs.js";
import { gallery } from "#report/pictures.js";

const cursorRestMs = 120;
const checkFirst = "Check the file to see its warps.";

export class Dock {
  #exercise;
  #editor;
  /** @type {string | null} Of the saved file and its headers; null while any is edited. */
  #version = null;
  /** @type {{ version: string, line: number } | null} What the picture is of. Line 0 is the costliest. */
  #traced = null;
  #line = 0;
  #isPaused = false;
  #isBusy = false;
  #rest = 0;

  #heading = html("span", { class: "state" }, checkFirst);
  #age = html("span", { class: "state" });
  #panes = {
    Warp: html("div", { class: "body warp-pane", tabindex: 0 }),
    Images: html("div", { class: "body", tabindex: 0 }),
  };
  #tabs = { Warp: this.#tab("Warp"), Images: this.#tab("Images") };

  /**
   * @param {string} exercise
   * @param {import("#lab/editor.js").Editor} editor
   */
  constructor(exercise, editor) {
    this.#exercise = exercise;
    this.#editor = editor;
    this.#tabs.Images.hidden = true;
    this.element = html(
      "section",
      { class: "dock", "aria-label": "The warp and the images" },
      html("div", { class: "toolbar" }, ...Object.values(this.#tabs), this.#heading, this.#age),
      ...Object.values(this.#panes),
    );
    this.#open("Warp");
  }

  /**
   * @param {string | null} version
   * @param {boolean} isChecking A trace would take a core from the check.
   */
  fileIs(version, isChecking) {
    // After an edit the lines have moved, so the picture starts again from the costliest.
    if (version !== this.#version) {
      clearTimeout(this.#rest);
      this.#line = 0;
      this.#traced = null;
      this.#editor.showCounts([]);
      this.#panes.Warp.classList.add("stale");
      const age = this.#panes.Warp.firstChild && "This picture is old. ";
      fill(this.#heading, age, version ? "Tracing…" : checkFirst);
    }
    this.#version = version;
    this.#isPaused = isChecking;
    this.#update();
  }

  /**
   * @param {number} line
   * @param {boolean} wasPicked By its number or its sign, which opens the warp's pane too.
   */
  follow(line, wasPicked) {
    clearTimeout(this.#rest);
    this.#rest = window.setTimeout(() => {
      this.#line = line;
      if (wasPicked) {
        this.#open("Warp");
      }
      this.#update();
    }, cursorRestMs);
  }

  /** @param {HTMLElement} element For an exercise that comes before any talk of warps. */
  giveWayTo(element) {
    this.#open(null);
    this.element.replaceWith(element);
  }

  showPictures = whenChanged((/** @type {Exercise["pictures"]} */ pictures) => {
    const withAddresses = pictures.map(({ path, version, ...names }) => ({
      ...names,
      url: addressOf("picture", { path, version }),
    }));
    fill(
      this.#panes.Images,
      pictures.length > 0
        ? gallery(withAddresses)
        : html("p", { class: "faint" }, "The last check made no pictures."),
    );
    if (this.#tabs.Images.hidden && pictures.length > 0) {
      this.#tabs.Images.hidden = false;
      this.#open("Images");
    }
  });

  picturesAreOld = whenChanged((/** @type {boolean} */ areOld) => {
    this.#panes.Images.classList.toggle("stale", areOld);
    fill(this.#age, areOld && "These pictures are old: other code made them. Check to see yours.");
  });

  /** @param {"Warp" | "Images"} name Its button closes it again, to give the editor the room. */
  #tab(name) {
    return html(
      "button",
      { click: () => this.#open(this.#panes[name].hidden ? name : null) },
      name,
    );
  }

  /** @param {"Warp" | "Images" | null} shown */
  #open(shown) {
    for (const name of /** @type {const} */ (["Warp", "Images"])) {
      this.#panes[name].hidden = name !== shown;
      this.#tabs[name].ariaPressed = String(name === shown);
    }
    this.#heading.hidden = shown !== "Warp";
    this.#age.hidden = shown !== "Images";
    this.#update();
  }

  /** Traces one line at a time, until the picture is of the line that is wanted. */
  async #update() {
    const [version, line] = [this.#version, this.#line];
    const isShown = version === this.#traced?.version && line === this.#traced.line;
    if (!version || isShown || this.#isBusy || this.#isPaused || this.#panes.Warp.hidden) {
      return;
    }
    this.#isBusy = true;
    this.#panes.Warp.ariaBusy = "true";
    try {
      await this.#trace(version, line);
    } catch (failure) {
      fill(this.#heading);
      fill(this.#panes.Warp, html("p", {}, `✗ ${messageOf(failure)}`));
    }
    if (version === this.#version) {
      this.#traced = { version, line };
      this.#panes.Warp.classList.remove("stale");
    }
    this.#isBusy = false;
    this.#panes.Warp.ariaBusy = "false";
    this.#update();
  }

  /**
   * @param {string} version
   * @param {number} wanted
   */
  async #trace(version, wanted) {
    /** @returns {Promise<Trace>} */
    const traceOf = (/** @type {number} */ line) =>
      get("trace", { exercise: this.#exercise, line: String(line) });
    let trace = await traceOf(wanted);
    const line = wanted || costliestLine(trace.lines)?.line;
    if (line && !wanted && version === this.#version) {
      trace = await traceOf(line);
    }
    if (version !== this.#version) {
      return;
    }
    this.#editor.showCounts(trace.lines);
    fill(
      this.#heading,
      line ? html("b", {}, `Line ${line}`) : null,
      html("small", {}, " Put the cursor on any line to see a warp run it."),
    );
    const nothing = line
      ? `No warp runs line ${line}, or the compiler has merged it into another.`
      : "";
    fill(
      this.#panes.Warp,
      trace.steps.length > 0
        ? warpPanel(trace)
        : html("p", { class: "faint" }, trace.error ?? nothing),
      ...ringPictures(trace.ring, line ?? 0),
    );
  }
}
