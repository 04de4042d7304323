// Every view can be read: on a projector, a laptop and a phone.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

const projector = { width: 1024, height: 768 };
const phone = { width: 375, height: 667 };

/** Runs in the page. The smallest type under an element, as it is drawn. */
function smallestType(/** @type {Element} */ root) {
  const sizes = [...root.querySelectorAll("*")]
    .filter((each) => each.getClientRects().length > 0)
    .filter((each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim()))
    .map((each) => {
      const scale =
        each instanceof SVGGraphicsElement ? each.ownerSVGElement?.getScreenCTM()?.a : 1;
      return Number.parseFloat(getComputedStyle(each).fontSize) * (scale ?? 1);
    });
  return Math.round(100 * Math.min(...sizes)) / 100;
}

/** Runs in the page. How far an element's content reaches past it. */
function overflow(/** @type {Element} */ { scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
}

/** Runs in the page. The pairs of labels that cover one another. */
function collisions(/** @type {Element[]} */ labels) {
  const boxes = labels.map((label) => ({
    name: label.textContent,
    box: label.getBoundingClientRect(),
  }));
  const slack = 8; // A box takes in the outline round the letters.
  return boxes.flatMap(({ name, box }, index) =>
    boxes
      .slice(0, index)
      .filter(
        ({ box: other }) =>
          Math.min(box.right, other.right) - Math.max(box.left, other.left) > slack &&
          Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > slack,
      )
      .map((other) => `${name} and ${other.name}`),
  );
}

/** @param {Student} student */
async function requireReadableFromAfar({ page }) {
  assert.ok((await page.locator(".presenter").evaluate(smallestType)) >= 18, page.url());
  assert.deepEqual(await page.locator(".stage").evaluate(overflow), { across: 0, down: 0 });
}

test("the roofline is presented with named marks, and one lab at a time", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    for (const [name, regimes] of [
      ["count_relu", "m,m,m"],
      ["count_softmax", "m,m"],
      ["count_gemm", "m,m,c"],
    ]) {
      const words = ["worksheet", `${name}`, "--backend", "sim", "--regimes", `${regimes}`];
      assert.throws(() => student.run(...words));
    }
    await page.setViewportSize(projector);
    await student.open("charts");
    await page.getByRole("link", { name: "Present the roofline" }).click();
    /** @type {[string, string][]} */
    const labs = [
      ["", "count_gemm 2K×2K×2K"],
      ["lab3", "softmax: coalesced"],
      ["gemm", "persistent"],
      ["images", "blur"],
    ];
    for (const [lab, name] of labs) {
      await page.getByLabel("Lab", { exact: true }).selectOption(`#present/roofline/${lab}`);
      await student.sees(".plot .label", name);
      await requireReadableFromAfar(student);
      assert.deepEqual(await page.locator(".plot .label").evaluateAll(collisions), []);
      assert.equal(
        await page.locator(".plot .label", { hasText: "gemm_naive" }).count(),
        lab ? 0 : 1,
      );
      await student.sees(".legend", "recorded earlier");
    }
  }));

test("each ladder fits a projector, shows counts with no GPU, and is true across arithmetics", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const step = (/** @type {string} */ id) => `.stage [data-exercise="${id}"]`;
    await page.setViewportSize(projector);
    for (const id of ["lab4/gemm_shared", "gemm/register_tiles"]) {
      await student.open(`present/${id.replace(/\/.*/, "")}`);
      await student.sees(step(id), "not checked yet");
      await requireReadableFromAfar(student);
      student.saveOutside(`${id}.cu`, projectFile(`solutions/${id}.cu`));
      await student.sees(step(id), /counted.*bytes .* for each FLOP/);
      await student.sees("figcaption", /not a speed.*Recorded: the course's solution/);
      await requireReadableFromAfar(student);
    }
    const length = (/** @type {string} */ id) =>
      page.locator(`${step(id)} .recorded .length`).evaluate((bar) => bar.clientWidth);
    const ratio = (await length("gemm/wmma")) / (await length("gemm/double_buffering"));
    assert.ok(ratio > 3, `wmma's bar is ${ratio} times as long`);
    await student.sees(".ladder .part", "BF16 on tensor cores");
  }));

test("on a laptop, every lesson's diagrams are whole and at least 11 px", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    /** @type {{ exercises: { id: string }[] }} */
    const { exercises } = JSON.parse(student.run("list", "--json"));
    const widthOf = (/** @type {string} */ id) =>
      Math.max(
        0,
        ...student
          .read(`${id}.md`)
          .split("```")
          .flatMap((part, index) => (index % 2 ? part.split("\n") : []))
          .map((line) => line.length),
      );
    // Only its widest diagram decides the layout, so the widest lesson of each band stands for all.
    const byWidth = new Map(
      exercises
        .map(({ id }) => ({ id, width: widthOf(id) }))
        .sort((a, b) => a.width - b.width)
        .map(({ id, width }) => [Math.ceil(width / 15), id]),
    );
    await page.setViewportSize({ width: 1366, height: 768 });
    for (const id of byWidth.values()) {
      await student.open(`exercise/${id}`);
      await student.sees(".lesson h2", student.read(`${id}.md`).slice(2).split(/[\n`]/)[0]);
      assert.ok((await page.locator(".lesson").evaluate(smallestType)) >= 11, id);
      for (const diagram of await page.locator(".lesson pre").all()) {
        assert.equal((await diagram.evaluate(overflow)).across, 0, id);
      }
    }
  }));

test("no view, and no report, is wider than a phone", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const files = ["lab2/grey.cu", "lab4/gemm_shared.cu", "precision/mlp_fp32.cu"];
    for (const file of files) {
      student.saveOutside(file, projectFile(`solutions/${file}`));
    }
    student.run("check", "--backend", "sim", "lab3/transpose", ...files);
    student.run("new", "sums", "--backend", "sim");
    await page.setViewportSize(phone);
    for (const [view = "", part = ""] of [
      ["course", ".scoreboard"],
      ["charts", ".roofline"],
      ["exercise/lab3/transpose", ".dock .cost"],
      ["exercise/lab1/count_gemm", ".worksheet"],
      ["exercise/projects/sums", ".story"],
      ["questions/lab2", ".question"],
      ["present/gemm", ".stage .ladder"],
      ["present/roofline", ".stage .plot"],
    ]) {
      await student.open(view);
      await student.sees(part);
      assert.equal((await page.locator("#view").evaluate(overflow)).across, 0, view);
    }

    student.run("report", "--out", "report.html");
    await page.goto(pathToFileURL(join(student.workspace, "report.html")).href);
    await student.sees(".variants");
    assert.equal((await page.locator("html").evaluate(overflow)).across, 0);
  }));
