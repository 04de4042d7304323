// A lab's checkpoint questions, each marked and explained once it is answered.
import { form, whenChanged } from "#lab/forms.js";
import { hostedStudent } from "#lab/hosted.js";
import { NotebookFields } from "#lab/notebook_fields.js";
import { inTurn } from "#lab/queue.js";
import { get } from "#lab/server.js";
import { fill, html } from "#report/dom.js";
import { sign, withCode } from "#report/words.js";

/** @param {Question} question */
function answerInputs({ choices }) {
  const letterOf = (/** @type {number} */ index) => String.fromCharCode("a".charCodeAt(0) + index);
  const attributes = { name: "answer", required: true };
  return choices.length === 0
    ? [html("input", attributes)]
    : choices.map((_, index) =>
        html("input", { ...attributes, type: "radio", value: letterOf(index) }),
      );
}

/** @param {Question} question */
function marking({ answer, right, explanation }) {
  if (!answer.text) {
    return [];
  }
  if (right === null) {
    return hostedStudent === undefined
      ? ["Your answer is kept. This course has no key to mark it by."]
      : ["Your answer is kept. It is marked when your instructor grades this lab."];
  }
  return [
    html("b", {}, sign(right ? "passed" : "failed"), right ? " Right." : " Not right."),
    html("div", {}, ...withCode(explanation ?? "")),
  ];
}

/**
 * @param {string} lab
 * @param {Question} question
 * @param {number} index
 * @param {() => Promise<void>} reload
 */
function questionCard(lab, question, index, reload) {
  let latest = question;
  const remark = html("div", { class: "marking", role: "status" });
  const showMarking = whenChanged((/** @type {Question | null} */ marked) =>
    fill(remark, ...(marked ? marking(marked) : [])),
  );
  const show = () => {
    fields.show();
    // The mark is of the saved answer, and says nothing of another.
    showMarking(typed.text === latest.answer.text ? latest : null);
  };
  const fields = new NotebookFields({ lab }, show);
  const inputs = answerInputs(question);
  const typed = fields.add(question.answer, "Your answer", ...inputs);
  const labels = inputs.map((input, choice) =>
    input.type === "radio"
      ? html("label", {}, input, ` ${question.choices[choice]}`)
      : html("label", {}, "A number: ", input),
  );
  const answering = form(
    () => fields.save().then(reload),
    html(
      "fieldset",
      {},
      html("legend", {}, html("b", {}, `${index + 1}.`), html("p", {}, ...withCode(question.ask))),
      ...labels,
    ),
    html("p", { class: "buttons" }, html("button", {}, "Answer"), fields.state),
    remark,
  );
  return {
    element: html("div", { class: "card question" }, answering, fields.choices),
    show,
    /** @param {Question} now */
    follow(now) {
      latest = now;
      fields.follow(now.answer);
      show();
    },
  };
}

/**
 * @param {string} lab
 * @returns {View}
 */
export function questionsView(lab) {
  const title = html("h2");
  const closing = html(
    "p",
    { class: "closed" },
    "▲ This lab is closed, so an answer that you give now does not count.",
  );
  closing.hidden = true;
  const element = html("div", { class: "page narrow" }, title, closing);
  /** @type {Map<string, ReturnType<typeof questionCard>>} */
  const cards = new Map();
  const reload = () =>
    inTurn(async () => {
      /** @type {{ questions: Question[], is_closed?: boolean }} */
      const { questions, is_closed } = await get("questions", { lab });
      closing.hidden = !is_closed;
      questions.forEach((question, index) => {
        const card = cards.get(question.id) ?? questionCard(lab, question, index, reload);
        if (!cards.has(question.id)) {
          cards.set(question.id, card);
          element.append(card.element);
        }
        card.follow(question);
      });
    });
  return {
    element,
    async refresh({ labs }) {
      await reload();
      fill(title, `${labs.find((each) => each.id === lab)?.title}: checkpoint questions`);
    },
    show() {
      for (const card of cards.values()) {
        card.show();
      }
    },
  };
}
