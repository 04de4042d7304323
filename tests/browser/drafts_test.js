// Whatever is typed reaches the workspace as a draft, and no write replaces what it has not seen.
import assert from "node:assert/strict";
import { realpathSync } from "node:fs";
import { after, test } from "node:test";
import { newProfile, openBrowser, projectFile, Student, until } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

const view = "exercise/lab2/first_kernel";
const file = "lab2/first_kernel.cu";

/**
 * @param {Student} student
 * @param {string} text
 */
const drafted = (student, text) =>
  until(`a draft has ${text}`, () => student.textUnder(".labrun/drafts").includes(text));

/**
 * @param {import("playwright-core").Locator} field
 * @param {string} value
 */
const holds = (field, value) =>
  until(`a field has ${value}`, async () => (await field.inputValue()) === value);

test("a key in a second tab costs the first tab nothing", () =>
  Student.does(browser, async (student) => {
    await student.open(view);
    const first = student.page;
    const second = await student.openTab(view);
    await student.turnTo(first);
    await student.typeAtTop("// first\n");
    await student.sees(".file .state", "kept as a draft");

    await student.turnTo(second);
    await student.sees(".cm-line", "// first");
    await student.typeAtTop("x");
    await student.turnTo(first);
    await first.reload();
    await student.sees(".cm-line", "x// first");
    assert.equal(student.read(file), projectFile(`labs/${file}`));
  }));

test("a tab left from before a restart loses neither its own text nor the new tab's", () =>
  Student.does(browser, async (student) => {
    await student.open(view);
    const old = student.page;
    await student.stopServer();
    await student.startServer();
    await student.sees("#trouble", "started again");
    const fresh = await student.openTab(view);
    await student.typeAtTop("// fresh\n");

    await student.turnTo(old);
    await student.typeAtTop("// old\n");
    await student.sees(".file .state", "kept in this browser");
    await student.turnTo(fresh);
    await fresh.reload();
    await student.sees(".cm-line", "// fresh");
    await student.sees(".conflict mark", "// old");

    await student.press("Use that draft");
    await student.sees(".cm-line", "// old");
    await student.check();
    assert.match(student.read(file), /^\/\/ old\n/);
    assert.match(student.textUnder(".labrun/backups"), /^\/\/ fresh$/m);
    assert.equal(await fresh.locator(".conflict form").count(), 0);
  }));

test("with --port 0, a draft outlasts a restart, and so does what is typed meanwhile", () =>
  Student.does(browser, async (student) => {
    await student.open(view);
    await student.typeAtTop("// before");
    await student.stopServer("SIGKILL");
    await student.page.keyboard.type(" and meanwhile\n");
    await student.startServer();
    await student.openTab("course");
    await student.page.locator(".drafts").getByRole("link", { name: "lab2/first_kernel" }).click();
    await student.sees(".cm-line", "// before and meanwhile");

    // Another browser has only the workspace to go by.
    const other = await newProfile(browser);
    await student.turnTo(await other.newPage());
    await student.open(view);
    await student.sees(".cm-line", "// before and meanwhile");
    await other.close();
  }));

test("a draft that the browser holds in format 1 is taken over", () =>
  Student.does(browser, async (student) => {
    await student.open("course");
    const key = `labrun draft ${realpathSync(student.workspace)} lab2/first_kernel`;
    const stored = projectFile("tests/browser/fixtures/browser-draft-1.json");
    await student.page.evaluate(
      ([name = "", value = ""]) => localStorage.setItem(name, value),
      [key, stored],
    );
    await student.openTab(view);
    await student.sees(".conflict mark", "// Typed, and never saved.");
    await student.press("Use that draft");
    await student.sees(".cm-line", "// Typed, and never saved.");
  }));

test("a worksheet's cells outlast a reload and a visit to the charts", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const cell = (/** @type {string} */ column) =>
      page.getByLabel(`${column} with n=100000`, { exact: true });
    await student.open("exercise/lab1/count_relu");
    await cell("flops").pressSequentially("2 * (n");
    await cell("regime").selectOption("memory");
    await page.reload();
    await holds(cell("flops"), "2 * (n");
    await cell("bytes").pressSequentially("8 * n");
    await page.getByRole("link", { name: "Charts" }).click();
    await student.sees(".roofline");
    await page.goBack();
    await holds(cell("bytes"), "8 * n");
    await holds(cell("regime"), "memory");

    await student.press("Hand in");
    await student.sees(".complaint", "The FLOPs with n=100000");
    await holds(cell("flops"), "2 * (n");
  }));

test("handing in writes only what was typed, and never over a newer answer", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const notebook = "lab1/notebook.txt";
    const cell = (/** @type {string} */ column) =>
      page.getByLabel(`${column} with n=1000`, { exact: true });
    student.saveOutside(notebook, "flops count_relu n=1000: 1\nbytes count_relu n=1000: 2\n");
    await student.open("exercise/lab1/count_relu");
    await holds(cell("flops"), "1");
    await cell("bytes").press("End");
    await page.keyboard.type("22");
    student.saveOutside(notebook, "flops count_relu n=1000: n\nbytes count_relu n=1000: 777\n");
    await student.press("Hand in");
    await student.sees(".worksheet .conflict mark", "777");
    assert.match(student.read(notebook), /: n\n.*: 777\n$/);
    await holds(cell("flops"), "n");

    await student.press("Save mine");
    await until("it is written", () => /: n\n.*: 222\n$/.test(student.read(notebook)));
    assert.match(student.textUnder(".labrun/backups"), /: 777$/m);
  }));

test("a hypothesis outlasts a reload, and a check without a prediction", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const hypothesis = page.getByLabel("What holds the kernel back");
    await student.open("exercise/lab4/gemm_naive");
    await page.keyboard.press("Control+Enter");
    await hypothesis.pressSequentially("Lanes go down a column.");
    await page.reload();
    await holds(hypothesis, "Lanes go down a column.");

    await student.press("Check Ctrl+Enter");
    await student.press("Check without one");
    await student.sees(".verdict");
    assert.match(
      student.read("lab4/notebook.txt"),
      /^hypothesis gemm_naive: Lanes go down a column\.$/m,
    );
    assert.match(student.read("lab4/notebook.txt"), /^prediction gemm_naive:$/m);
  }));

test("an answer that is typed and not yet given outlasts a reload", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("questions/lab2");
    await page.getByRole("textbox").first().pressSequentially("100 / 32");
    await page.getByRole("radio").nth(1).check();
    await drafted(student, "100 / 32");
    await page.reload();
    await holds(page.getByRole("textbox").first(), "100 / 32");
    assert.ok(await page.getByRole("radio").nth(1).isChecked());
  }));
