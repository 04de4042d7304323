// The live charts: each lab's ladder, and the roofline.
import { whenChanged } from "#lab/forms.js";
import { presenterLink, rooflineLink } from "#lab/links.js";
import { html, redraw } from "#report/dom.js";
import { ladderChart } from "#report/ladder.js";
import { rooflineChart } from "#report/roofline.js";
import { variantsChart, variantsOf } from "#report/variants.js";

/** @returns {View} */
export function chartsView() {
  const element = html("div", { class: "page" });
  const refresh = whenChanged((/** @type {Overview} */ { labs, recorded_on, roofline }) => {
    const ladders = labs
      .filter((lab) => lab.ladder.length > 0)
      .map((lab) =>
        html(
          "div",
          { class: "card" },
          ladderChart(lab, recorded_on),
          html("a", { href: presenterLink(lab.id) }, "Present this ladder"),
        ),
      );
    redraw(
      element,
      html("h2", {}, "Charts"),
      ...ladders.slice(0, 1),
      html(
        "div",
        { class: "card" },
        rooflineChart(roofline),
        html("a", { href: rooflineLink("") }, "Present the roofline"),
      ),
      ...ladders.slice(1),
      ...labs
        .filter((lab) => variantsOf(lab).shown.length > 0)
        .map((lab) => html("div", { class: "card" }, variantsChart(lab))),
    );
  });
  return { element, refresh };
}
