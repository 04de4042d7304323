// The lesson, its hints a step at a time, and after a pass its solution; or a project's write-up.
import { form, whenChanged } from "#lab/forms.js";
import { diagram, markdown } from "#lab/markdown.js";
import { post } from "#lab/server.js";
import { fill, html } from "#report/dom.js";
import { storyCard } from "#report/story.js";

/** @param {string} id Of the exercise. */
export function lessonPanel(id) {
  const text = html("div");
  const hints = html("div", { class: "hints" });
  const solutions = html("div", { class: "prose solutions" });
  const showText = whenChanged((/** @type {string | Story} */ lesson) =>
    fill(text, typeof lesson === "string" ? markdown(lesson) : storyCard(lesson)),
  );
  const showSolutions = whenChanged((/** @type {Exercise["solutions"]} */ all) =>
    fill(
      solutions,
      ...all.map(({ rung, text }) =>
        html("details", {}, html("summary", {}, `The course's solution: ${rung}`), diagram(text)),
      ),
    ),
  );

  const reveal = async () => {
    show(await post("hint", { exercise: id }));
    /** @type {HTMLElement | undefined} */ ([...hints.querySelectorAll(".hint")].at(-1))?.focus();
  };
  const showHints = whenChanged((/** @type {{ seen: string[], left: number }} */ { seen, left }) =>
    fill(
      hints,
      ...seen.map((hint, index) =>
        html(
          "section",
          { class: "hint", tabindex: -1 },
          html("h3", {}, `Hint ${index + 1}`),
          markdown(hint),
        ),
      ),
      left > 0 &&
        form(reveal, html("button", {}, `Show hint ${seen.length + 1} of ${seen.length + left}`)),
    ),
  );

  /** @param {Exercise} exercise */
  function show(exercise) {
    showText(exercise.story ?? exercise.lesson);
    showSolutions(exercise.solutions);
    showHints({ seen: exercise.hints, left: exercise.hints_left });
  }
  const attributes = { class: "lesson", "aria-label": "Lesson", tabindex: 0 };
  /** The columns of the lesson's widest diagram. */
  const widest = () =>
    Math.max(
      0,
      ...[...text.querySelectorAll("pre")].map(({ style }) =>
        Number(style.getPropertyValue("--columns")),
      ),
    );
  return { element: html("section", attributes, solutions, text, hints), show, widest };
}
