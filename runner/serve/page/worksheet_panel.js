// A worksheet: the FLOPs, bytes and regime of a given kernel, at each of its sizes.
import { form } from "#lab/forms.js";
import { NotebookFields } from "#lab/notebook_fields.js";
import { html } from "#report/dom.js";

const columns = /** @type {const} */ (["flops", "bytes", "regime"]);
const headings = { flops: "FLOPs", bytes: "Bytes", regime: "Regime" };

/**
 * @param {(typeof columns)[number]} column
 * @param {string} sizes
 */
function controlFor(column, sizes) {
  const label = { "aria-label": `${column} with ${sizes}` };
  const regimes = ["", "compute", "memory", "overhead"].map((name) => html("option", {}, name));
  return column === "regime" ? html("select", label, ...regimes) : html("input", label);
}

export class WorksheetPanel {
  #fields;
  /** @type {import("#lab/typed_text.js").TypedText[]} Row by row. */
  #cells = [];

  /**
   * @param {Exercise} exercise
   * @param {{ changed(): void, check(): Promise<void> }} listener
   */
  constructor({ id, worksheet }, { changed, check }) {
    this.#fields = new NotebookFields({ lab: id.replace(/\/.*/, ""), exercise: id }, changed);
    const rows = worksheet.map((row) => {
      const cells = columns.map((column) => {
        const control = controlFor(column, row.case);
        const name = `${headings[column]} with ${row.case}`;
        this.#cells.push(this.#fields.add(row[column], name, control));
        return html("td", {}, control);
      });
      return html("tr", {}, html("th", { scope: "row" }, row.case), ...cells);
    });
    const head = ["Sizes", ...Object.values(headings)].map((name) => html("th", {}, name));
    this.form = form(
      () => this.#fields.save().then(check),
      html("h3", {}, "Worksheet"),
      html("div", { class: "wide" }, html("table", {}, html("tr", {}, ...head), ...rows)),
      html(
        "p",
        { class: "buttons" },
        html("button", { class: "primary" }, "Hand in"),
        html("small", {}, "Write a number, or a formula over the sizes."),
        this.#fields.state,
      ),
    );
    this.element = html("section", { class: "worksheet" }, this.#fields.choices, this.form);
  }

  /** @param {WorksheetEntry[]} rows */
  follow(rows) {
    this.#fields.follow(...rows.flatMap((row) => columns.map((column) => row[column])));
  }

  /** @param {Result["worksheet"]} judged Whether that is just what the cells hold. */
  holds(judged) {
    return judged
      .flatMap(({ flops, bytes, regime }) => [flops.written, bytes.written, regime])
      .every((text, index) => (text ?? "") === this.#cells[index]?.text);
  }

  show() {
    this.#fields.show();
  }
}
