// A prediction and a hypothesis: asked for before the first check, and open to change at any time.
import { form, whenChanged } from "#lab/forms.js";
import { NotebookFields } from "#lab/notebook_fields.js";
import { fill, html } from "#report/dom.js";
import { baselineInWords } from "#report/words.js";

export class PredictionPanel {
  #fields;
  #percent;
  #hypothesis;
  #isProject;
  #prediction;
  #isAsking = false;
  #controls = {
    percent: html("input", { inputmode: "decimal", size: 5 }),
    hypothesis: html("textarea", { rows: 2 }),
  };
  #reason;
  #summary = html("summary");
  #buttons = html("p", { class: "buttons" });

  /**
   * @param {Exercise} exercise
   * @param {Prediction} prediction
   * @param {{ changed(): void, saved(wasAsked: boolean): Promise<void> }} listener
   */
  constructor({ id, story }, prediction, { changed, saved }) {
    this.#isProject = story !== null;
    this.#prediction = prediction;
    this.#fields = new NotebookFields({ lab: id.replace(/\/.*/, ""), exercise: id }, changed);
    const { percent, hypothesis } = this.#controls;
    this.#percent = this.#fields.add(prediction.percent, "Your prediction", percent);
    this.#hypothesis = this.#fields.add(prediction.hypothesis, "Your hypothesis", hypothesis);

    /** @param {Record<string, string>} values */
    const send = async ({ pass }) => {
      const wasAsked = this.#isAsking;
      if (pass) {
        await this.#percent.setAside();
      }
      // An empty entry says that the student was asked, and passed.
      await (wasAsked ? this.#fields.save(this.#percent) : this.save());
      this.#isAsking = false;
      this.element.open = this.#isProject;
      await saved(wasAsked);
    };
    const question = this.#isProject
      ? "What percentage of the baseline's speed will your next version reach? "
      : `Once you have finished, what percentage of the speed of ${baselineInWords(prediction.baseline)} will it reach? `;
    this.#reason = html(
      "label",
      {},
      "What holds the kernel back, and what will you change?",
      hypothesis,
    );
    this.form = form(send, this.#reason, html("label", {}, question, percent), this.#buttons);
    this.element = html(
      "details",
      { class: "asking", open: this.#isProject || this.#fields.isEdited },
      this.#summary,
      this.#fields.choices,
      this.form,
    );
  }

  get isAwaited() {
    return this.#prediction.is_awaited && !this.#percent.text;
  }

  get isAsking() {
    return this.#isAsking;
  }

  /** @param {Prediction} prediction */
  follow(prediction) {
    this.#prediction = prediction;
    this.#isAsking &&= prediction.is_awaited;
    this.#fields.follow(prediction.percent, prediction.hypothesis);
  }

  ask() {
    this.#isAsking = true;
    this.element.open = true;
    this.show();
    this.#controls[this.#reason.hidden ? "percent" : "hypothesis"].focus();
  }

  /** A project's next hypothesis does not inherit the prediction of a version that was tried. */
  save() {
    const inherits = this.#isProject && this.#hypothesis.isEdited;
    return inherits ? this.#fields.save(this.#percent) : this.#fields.save();
  }

  show() {
    this.#fields.show();
    if (!this.#reason.contains(document.activeElement)) {
      this.#reason.hidden = !this.#prediction.asks_hypothesis && !this.#hypothesis.text;
    }
    this.element.open ||= this.#fields.needsChoice;
    this.#controls.percent.required = this.#isAsking;
    const made = this.#percent.saved.text.replace(/\s*%$/, "");
    const standing = made ? `Your prediction: ${made}%` : "Predict, then measure";
    this.#showSummary(this.#isProject ? "Your next version" : standing);
    this.#showButtons(this.#isAsking);
  }

  #showSummary = whenChanged((/** @type {string} */ words) =>
    fill(this.#summary, html("b", {}, words), " ", this.#fields.state),
  );

  #showButtons = whenChanged((/** @type {boolean} */ isAsking) =>
    fill(
      this.#buttons,
      html(
        "button",
        { class: isAsking && "primary" },
        isAsking ? "Predict and check" : "Write it down",
      ),
      isAsking &&
        html("button", { name: "pass", value: "yes", formnovalidate: true }, "Check without one"),
      html(
        "small",
        {},
        this.#isProject
          ? "It goes with the next new text that you check."
          : "A prediction earns credit for being made, not for being right.",
      ),
    ),
  );
}
