// The story of an element or a pixel that was clicked, in a dialog.
import { get, messageOf } from "#lab/server.js";
import { fill, html } from "#report/dom.js";
import { findingCard, storyParts } from "#report/findings.js";

/**
 * @param {{ exercise: string | null, seed: number }} checked With its seed, the inputs are the same.
 * @param {(line: number, header: string | null) => void} goTo
 * @returns {import("#report/grids.js").Explain} The sizes may also be a picture's, as in "149x225".
 */
export function explainer({ exercise, seed }, goTo) {
  return (element, sizes) => {
    const body = html("div", { "aria-live": "polite" });
    /** @type {HTMLDialogElement} */
    const dialog = html(
      "dialog",
      {
        class: "explanation",
        "aria-label": "The story of an element",
        close: () => dialog.remove(),
      },
      html("button", { class: "close", click: () => dialog.close() }, "Close"),
      body,
    );
    let latest = 0;
    /** @type {import("#report/findings.js").Surroundings} */
    const surroundings = {
      texts: {},
      goTo(line, header) {
        dialog.close();
        goTo(line, header);
      },
      async explain(at, inCase) {
        const turn = ++latest;
        fill(body, html("p", { class: "faint" }, `Following ${at}…`));
        const query = { exercise: exercise ?? "", seed: String(seed), at, case: inCase };
        const parts = await get("explain", query).then(
          (/** @type {Explanation} */ told) => [
            told.element && html("h3", {}, `${told.element} with ${told.case}`),
            told.error && html("p", {}, `✗ ${told.error}`),
            ...told.findings.map((finding) => findingCard(finding, surroundings)),
            ...(told.element ? storyParts(told, surroundings, true) : []),
          ],
          (failure) => [html("p", {}, `✗ ${messageOf(failure)}`)],
        );
        if (turn === latest) {
          fill(body, ...parts);
        }
      },
    };
    document.body.append(dialog);
    dialog.showModal();
    surroundings.explain?.(element, sizes);
  };
}

/**
 * @param {HTMLElement} pane A click on an output's picture in it explains that pixel.
 * @param {import("#report/grids.js").Explain} explain
 */
export function explainPixels(pane, explain) {
  pane.addEventListener("click", ({ target, offsetX, offsetY }) => {
    if (!(target instanceof HTMLImageElement) || !target.dataset.output) {
      return;
    }
    // The picture is scaled to fit its box, and lies in the middle of it.
    const { clientWidth, clientHeight, naturalWidth: width, naturalHeight: height } = target;
    const scale = Math.min(clientWidth / width, clientHeight / height);
    const index = (/** @type {number} */ fromMiddle, /** @type {number} */ count) =>
      Math.max(0, Math.min(Math.floor(fromMiddle / scale + count / 2), count - 1));
    const row = index(offsetY - clientHeight / 2, height);
    const column = index(offsetX - clientWidth / 2, width);
    explain(`${target.dataset.output}[${row}][${column}]`, `${height}x${width}`);
  });
}
