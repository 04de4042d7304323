// The instructor's controls: students and their links, and which labs are open.
import { form, whenChanged } from "#lab/forms.js";
import { post } from "#lab/server.js";
import { showDialog } from "#lab/version_text.js";
import { fill, html } from "#report/dom.js";
import { table } from "#report/table.js";

/**
 * @param {string} name
 * @param {string} link
 */
function showLink(name, link) {
  const field = html("input", { readonly: true, value: link, "aria-label": "Link" });
  showDialog(
    `The link for ${name}`,
    html("p", {}, "Send it to them alone. It is in links.csv too."),
    field,
  );
  field.select();
}

/**
 * @param {() => Promise<void>} update Brings the page up to date at once.
 * @returns {InstructorView}
 */
export function accountsView(update) {
  /** @param {Omit<ClassStudent, "latest" | "tries" | "trying_since">} student */
  const studentRow = ({ number, name, id, alias, has_link }) => {
    const act = async (/** @type {Record<string, string>} */ { action = "" }) => {
      if (
        !has_link ||
        confirm(`The link that ${name} has now will stop working. Their work stays.`)
      ) {
        const { link } = await post(`class/${action}`, { student: String(number) });
        await update();
        if (link) {
          showLink(name, link);
        }
      }
    };
    const buttons = html(
      "span",
      { class: "buttons" },
      html("button", { name: "action", value: "renew" }, "Renew link"),
      has_link ? html("button", { name: "action", value: "revoke" }, "Revoke") : "revoked",
    );
    return [name, id, alias, form(act, buttons)];
  };

  /** @param {ClassStatus["labs"][number]} lab */
  const labRow = ({ id, title, is_closed }) => [
    [id, html("small", {}, title)],
    is_closed ? html("span", { class: "closed" }, "closed") : "open",
    form(
      () => post("class/lab", { lab: id, state: is_closed ? "open" : "closed" }).then(update),
      html("button", {}, is_closed ? "Open" : "Close"),
    ),
  ];

  const adding = form(
    async (person) => {
      const { link } = await post("class/add", person);
      adding.reset();
      await update();
      showLink(person.name ?? "", link);
    },
    html(
      "p",
      { class: "buttons" },
      html("input", { name: "name", placeholder: "Name", "aria-label": "Name", required: true }),
      html("input", { name: "id", placeholder: "Id (optional)", "aria-label": "Id" }),
      html("button", { class: "primary" }, "Add student"),
    ),
  );
  const students = html("div");
  const labs = html("div");
  const showStudents = whenChanged((/** @type {Parameters<typeof studentRow>[0][]} */ all) =>
    fill(students, table(["Name", "Id", "Alias", "Link"], all.map(studentRow), "None yet.")),
  );
  const showLabs = whenChanged((/** @type {ClassStatus["labs"]} */ all) =>
    fill(labs, table(["Lab", "State", ""], all.map(labRow))),
  );
  return {
    element: html(
      "div",
      { class: "page two-columns" },
      html("section", { class: "card accounts" }, html("h2", {}, "Students"), adding, students),
      html(
        "section",
        { class: "card labs" },
        html("h2", {}, "Labs"),
        html(
          "p",
          {},
          "In a closed lab students can still practise, but nothing is handed in or measured.",
        ),
        labs,
      ),
    ),
    show(status) {
      showStudents(status.students.map(({ latest, tries, trying_since, ...account }) => account));
      showLabs(status.labs);
    },
  };
}
