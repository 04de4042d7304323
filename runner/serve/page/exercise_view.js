// One exercise: its lesson and latest Result beside the editor and the warp.
import { Dock } from "#lab/dock.js";
import { explainer, explainPixels } from "#lab/explain_view.js";
import { FilePanel } from "#lab/file_panel.js";
import { whenChanged } from "#lab/forms.js";
import { lessonPanel } from "#lab/lesson_panel.js";
import { nextAfter } from "#lab/links.js";
import { PredictionPanel } from "#lab/prediction_panel.js";
import { inTurn } from "#lab/queue.js";
import { resultParts } from "#lab/result_panel.js";
import { get, messageOf, post } from "#lab/server.js";
import { WorksheetPanel } from "#lab/worksheet_panel.js";
import { fill, html, redraw } from "#report/dom.js";
import { pointsInWords } from "#report/words.js";

/** @implements {View} */
export class ExerciseView {
  #id;
  /** @type {Exercise | null} */
  #exercise = null;
  /** @type {ExerciseScore | undefined} */
  #score;
  /** @type {ExerciseScore | undefined} */
  #next;
  /** @type {Checked | null} */
  #checked = null;
  /** How many checks this view has asked for, and how many of those have ended. */
  #checks = { begun: 0, ended: 0 };
  /** What became of the last thing that was asked for, until the next key. */
  #message = "";
  /** What the far side is doing with a file that the simulator has passed. */
  #farStep = "";

  #listening = new AbortController();
  #status = html("p", { class: "status", role: "status" });
  #result = html("div", { class: "result", "aria-live": "polite" });
  /** @type {PredictionPanel | null} */
  #prediction = null;
  /** @type {WorksheetPanel | null} */
  #worksheet = null;
  #lesson;
  #files;
  #dock;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.#lesson = lessonPanel(id);
    this.#files = new FilePanel(id, {
      changed: this.#changed,
      moved: (line, wasPicked) => this.#dock.follow(line, wasPicked),
      check: () => this.#handIn(),
      tell: (message) => this.#changed(message),
    });
    this.#dock = new Dock(id, this.#files.main.editor);
    explainPixels(this.#dock.element, (pixel, sizes) =>
      explainer(this.#checked?.result ?? { exercise: id, seed: 1 }, this.#files.goTo)(pixel, sizes),
    );
    const outcome = html(
      "section",
      { class: "outcome", "aria-label": "Result" },
      this.#status,
      this.#result,
    );
    this.element = html(
      "div",
      { class: "exercise" },
      html("div", { class: "reading" }, outcome, this.#lesson.element),
      html("div", { class: "working" }, this.#files.element, this.#dock.element),
    );
    addEventListener("keydown", this.#onKey, { signal: this.#listening.signal });
  }

  get isChecking() {
    return this.#checks.begun > this.#checks.ended;
  }

  /** @param {Overview} overview */
  async refresh({ labs }) {
    this.#next = nextAfter(labs, this.#id);
    this.#score = labs.flatMap((lab) => lab.exercises).find((each) => each.id === this.#id);
    await this.#load();
  }

  /** @param {LabStatus} status The simulator's verdict is shown while the speed is on its way. */
  async followCheck({ checking, far_step }) {
    if (checking !== this.#id || !far_step) {
      return;
    }
    const { begun } = this.#checks;
    /** @type {Partial<Exercise>} */
    const { checked } = this.#farStep ? {} : await get("exercise", { exercise: this.#id });
    if (this.isChecking && begun === this.#checks.begun) {
      this.#checked = checked ?? this.#checked;
      this.#farStep = far_step;
      this.show();
    }
  }

  leave() {
    this.#listening.abort();
    this.#files.close();
  }

  #changed = (message = "") => {
    this.#message = message;
    this.show();
  };

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    if ((event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key)) {
      event.preventDefault();
      if (this.#prediction?.isAsking && this.#prediction.form.contains(document.activeElement)) {
        this.#prediction.form.requestSubmit();
      } else if (!event.repeat) {
        this.#handIn();
      }
    }
  };

  /** A worksheet is checked once what it holds has been written down. */
  async #handIn() {
    await (this.#worksheet ? this.#worksheet.form.requestSubmit() : this.#check());
  }

  async #load() {
    const { begun, ended } = this.#checks;
    const exercise = await inTurn(async () =>
      this.#follow(await get("exercise", { exercise: this.#id })),
    );
    await this.#files.reload(exercise);
    this.#exercise = exercise;
    this.#lesson.show(exercise);
    this.element.style.setProperty("--widest", String(this.#lesson.widest()));
    this.#dock.showPictures(exercise.pictures);
    // What a check of this view's own has brought in the meantime is newer.
    if (exercise.checked && begun === ended && begun === this.#checks.begun) {
      this.#checked = exercise.checked;
    }
    this.show();
  }

  /** @param {Exercise} exercise Its entries of the notebook go to their fields. */
  #follow(exercise) {
    const changed = () => this.#changed();
    if (exercise.worksheet.length > 0 && !this.#worksheet) {
      this.#worksheet = new WorksheetPanel(exercise, { changed, check: this.#check });
      this.#dock.giveWayTo(this.#worksheet.element);
    }
    this.#worksheet?.follow(exercise.worksheet);
    if (exercise.prediction && !this.#prediction) {
      const listener = { changed, saved: this.#predicted };
      this.#prediction = new PredictionPanel(exercise, exercise.prediction, listener);
      this.#status.before(this.#prediction.element);
    }
    if (exercise.prediction) {
      this.#prediction?.follow(exercise.prediction);
    }
    this.#worksheet?.show();
    this.#prediction?.show();
    return exercise;
  }

  /** @param {boolean} wasAsked */
  #predicted = async (wasAsked) => {
    this.#files.focus();
    await this.#load();
    if (wasAsked) {
      await this.#check();
    }
  };

  #check = async () => {
    this.#checks.begun += 1;
    this.#farStep = "";
    this.#changed();
    try {
      await this.#saveAndCheck();
    } catch (failure) {
      this.#message = `✗ Not checked. ${messageOf(failure)}`;
    }
    this.#checks.ended += 1;
    this.show();
  };

  async #saveAndCheck() {
    if (!(await this.#files.save())) {
      this.#message = "✗ Not checked: first choose between your text and the disk's.";
      return;
    }
    await this.#prediction?.save();
    if (this.#prediction?.isAwaited) {
      this.#prediction.ask();
      return;
    }
    const { begun } = this.#checks;
    /** @type {Checked} */
    const checked = await post("check", { exercise: this.#id });
    // The file may include other headers now, and the pictures are no longer the same.
    if (!this.#files.holds(checked.texts) || this.#exercise?.pictures.length) {
      await this.#load();
    }
    // A later check may have overtaken this one at the far side.
    if (begun === this.#checks.begun || !this.#files.holds(this.#checked?.texts ?? {})) {
      this.#checked = checked;
    }
  }

  show() {
    const { isChecking } = this;
    const checked = this.#checked;
    this.#files.show();
    this.#prediction?.show();
    this.#worksheet?.show();
    const isCurrent =
      checked !== null &&
      this.#files.holds(checked.texts) &&
      (this.#worksheet?.holds(checked.result.worksheet) ?? true);
    const waiting = this.#farStep ? `Waiting for its speed. ${this.#farStep}…` : "Checking…";
    this.#showStatus(isChecking ? waiting : this.#message || this.#standing(isCurrent));
    this.#result.classList.toggle("stale", !isCurrent);
    this.#files.element.classList.toggle("stale", !isCurrent);
    if (checked) {
      this.#showResult({ checked, score: this.#score, next: this.#next });
      this.#showFindings(isCurrent ? checked : null);
    }
    const version = this.#files.savedVersion;
    this.#dock.fileIs(version, isChecking);
    const { pictures = [], pictures_are_old = false } = this.#exercise ?? {};
    this.#dock.picturesAreOld(pictures.length > 0 && (version === null || pictures_are_old));
  }

  /** @param {boolean} isCurrent */
  #standing(isCurrent) {
    if (this.#checked) {
      return isCurrent
        ? ""
        : "▲ This result is old: you have edited since that check. Check again.";
    }
    const score = this.#score;
    const saved = this.#worksheet ? "notebook" : "saved file";
    const earned =
      score?.verdict && score.max_points > 0 ? `The ${saved} has ${pointsInWords(score)}. ` : "";
    return this.#prediction?.isAsking ? "" : `${earned}Ctrl+Enter saves and checks.`;
  }

  #showStatus = whenChanged((/** @type {string} */ status) => fill(this.#status, status));

  #showResult = whenChanged(
    (/** @type {{ checked: Checked, score?: ExerciseScore, next?: ExerciseScore }} */ shown) =>
      redraw(this.#result, ...resultParts(shown.checked, { ...shown, goTo: this.#files.goTo })),
  );

  /** While they are old, the cards stay where the edits have moved them. */
  #showFindings = whenChanged(
    (/** @type {Checked | null} */ checked) => checked && this.#files.showFindings(checked),
  );
}
