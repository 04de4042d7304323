// The editor's margin: a sign at each line with a finding, the finding under its line, and the
// simulator's counts at the line's end. Findings move with the text; counts go at the first edit.
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutter,
  RangeSet,
  StateEffect,
  StateField,
  WidgetType,
} from "#lab/third_party/codemirror.js";
import { html } from "#report/dom.js";
import { findingCard, findingSign } from "#report/findings.js";
import { costsOf } from "#report/line_costs.js";
import { spaced } from "#report/words.js";

class Note extends WidgetType {
  /** @param {() => HTMLElement} draw */
  constructor(draw) {
    super();
    this.toDOM = draw;
  }
}

class Sign extends GutterMarker {
  /** @param {Finding} finding */
  constructor(finding) {
    super();
    this.toDOM = () =>
      html(
        "span",
        { class: `margin-sign ${finding.severity}`, title: spaced(finding.kind) },
        findingSign(finding),
      );
  }
}

/**
 * A value that an effect replaces as a whole.
 * @template T
 * @param {T} empty
 * @param {(value: T, changes: import("@codemirror/state").ChangeDesc) => T} afterEdit
 */
function layer(empty, afterEdit) {
  /** @type {import("@codemirror/state").StateEffectType<T>} */
  const replace = StateEffect.define();
  /** @type {StateField<T>} */
  const field = StateField.define({
    create: () => empty,
    update: (value, { effects, changes, docChanged }) =>
      effects.find((effect) => effect.is(replace))?.value ??
      (docChanged ? afterEdit(value, changes) : value),
  });
  return { field, replace };
}

/** @typedef {{ at: number, sign: Sign, card: Note | null }} Mark It belongs to the line around `at`. */

const marks = layer(/** @type {Mark[]} */ ([]), (all, changes) =>
  all
    .filter(({ at }) => changes.touchesRange(at) !== "cover")
    .map((mark) => ({ ...mark, at: changes.mapPos(mark.at, 1) })),
);
const counts = layer(Decoration.none, () => Decoration.none);

/**
 * A card hangs before the next line, and not after its own. There it would come between its line
 * and the line break, which CodeMirror then loses when it reads back a key typed at the line's end.
 * @param {import("@codemirror/state").EditorState} state
 */
function cardsOf(state) {
  const cards = state.field(marks.field).flatMap(({ at, card: widget }) => {
    const { to } = state.doc.lineAt(at);
    const [place, side] = to === state.doc.length ? [to, 2] : [to + 1, -1];
    return widget ? Decoration.widget({ widget, block: true, side }).range(place) : [];
  });
  return RangeSet.of(cards, true);
}

/** @param {EditorView} view A line has the sign of its first finding. */
function signsOf({ state }) {
  const signs = state.field(marks.field).toReversed();
  const byLine = new Map(signs.map(({ at, sign }) => [state.doc.lineAt(at).from, sign]));
  return RangeSet.of(
    [...byLine].map(([from, sign]) => sign.range(from)),
    true,
  );
}

export const margin = [
  marks.field,
  counts.field,
  EditorView.decorations.compute([marks.field], cardsOf),
  EditorView.decorations.from(counts.field),
  gutter({ class: "margin-signs", markers: signsOf }),
];

/**
 * @param {EditorView} view
 * @param {Finding[]} findings
 * @param {string | null} shownHeader
 * @param {import("#report/findings.js").Surroundings} surroundings
 */
export function showFindings(view, findings, shownHeader, surroundings) {
  const { doc } = view.state;
  /**
   * @param {number | null} line
   * @param {string | null} header
   */
  const placesOf = (line, header) =>
    line && line <= doc.lines && header === shownHeader ? [doc.line(line).from] : [];

  const all = findings.flatMap((finding) => {
    const sign = new Sign(finding);
    const card = new Note(() =>
      html("div", { class: "note" }, findingCard(finding, { ...surroundings, isBrief: true })),
    );
    return [
      ...placesOf(finding.line, finding.header).map((at) => ({ at, sign, card })),
      ...placesOf(finding.other_line, finding.other_header).map((at) => ({ at, sign, card: null })),
    ];
  });
  view.dispatch({ effects: marks.replace.of(all) });
}

/**
 * @param {EditorView} view
 * @param {LineCost[]} lines
 * @param {(line: number) => void} goTo
 */
export function showCounts(view, lines, goTo) {
  const { doc } = view.state;
  const notes = lines
    .filter(({ line }) => line <= doc.lines)
    .map((cost) => {
      const costs = costsOf(cost);
      const wasteful = costs.some((each) => each.wasteful);
      const widget = new Note(() => {
        /** @type {HTMLElement} */
        const chip = html(
          "span",
          {
            class: wasteful ? "chip wasteful" : "chip",
            title: costs.map((each) => each.text).join("\n"),
            click: () => goTo(view.state.doc.lineAt(view.posAtDOM(chip)).number),
          },
          wasteful ? "▲ see the warp" : "see the warp",
        );
        return chip;
      });
      return Decoration.widget({ widget, side: 1 }).range(doc.line(cost.line).to);
    });
  view.dispatch({ effects: counts.replace.of(RangeSet.of(notes, true)) });
}
