// One warp on one line, with the controls that step through the rest of the trace.
import { branchPicture, idleInWords, lanesIn } from "#lab/branch_picture.js";
import { stepper } from "#lab/stepper.js";
import { actionOf, alongside, levels, mostLike, mostTelling } from "#lab/trace_steps.js";
import { accessPicture } from "#report/access_picture.js";
import { fill, html } from "#report/dom.js";

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** @param {Trace} trace It has a step. */
export function warpPanel({ steps, cut_short, case: sizes }) {
  let shown = mostTelling(steps);
  const picture = html("div", { class: "picture" });

  const steppers = levels.map(({ name, keyOf }, depth) => {
    const choices = () => [...new Set(alongside(steps, shown, depth).map(keyOf))].sort(inOrder);
    const control = stepper(name, (index) => {
      const key = choices()[index];
      const there = alongside(steps, shown, depth).filter((step) => keyOf(step) === key);
      show(mostLike(there, shown, depth + 1));
    });
    control.element.hidden = name === "launch" && choices().length === 1;
    const update = () => {
      const all = choices();
      control.show(keyOf(shown), all.indexOf(keyOf(shown)), all.length);
    };
    return { element: control.element, update };
  });

  const inTurn = () => alongside(steps, shown, levels.length);
  const instruction = stepper("step", (index) => show(inTurn()[index] ?? shown));

  /** @param {WarpStep} step */
  function show(step) {
    shown = step;
    for (const each of steppers) {
      each.update();
    }
    const turn = inTurn();
    const index = turn.indexOf(step);
    instruction.show(`${index + 1} of ${turn.length}: ${actionOf(step)}`, index, turn.length);

    const figure = step.access ? accessPicture(step.access) : branchPicture(step);
    if (step.access && lanesIn(step.active_lanes).length < 32) {
      figure.firstElementChild?.append(html("small", {}, ` ${idleInWords(step.active_lanes)}`));
    }
    figure.lastElementChild?.append(
      ` Traced with ${sizes}${cut_short ? "; only the first warps and loop iterations are kept" : ""}.`,
    );
    fill(picture, figure);
  }

  show(shown);
  const controls = [...steppers, instruction].map((each) => each.element);
  return html("div", {}, html("div", { class: "buttons steppers" }, ...controls), picture);
}
