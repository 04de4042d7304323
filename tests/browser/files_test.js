// Files on disk stay the truth, and typed text is never lost.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

const view = "exercise/lab2/first_kernel";
const file = "lab2/first_kernel.cu";
const solution = projectFile(`solutions/${file}`);

test("typing at the end of a line that has a card changes that line alone", () =>
  Student.does(browser, async (student) => {
    const { keyboard } = student.page;
    const transpose = "lab3/transpose.cu";
    const store = "= in[row * cols + col];";
    /**
     * @param {string} code
     * @param {string[]} keys After End.
     * @param {(before: string) => string} edit What they must do to the file.
     */
    const edits = async (code, keys, edit) => {
      const expected = edit(student.read(transpose));
      await student.sees(".cm-editor .finding");
      await student.clickLine(code);
      for (const key of ["End", ...keys]) {
        await keyboard.press(key);
      }
      await student.check();
      assert.equal(student.read(transpose), expected);
    };
    student.run("predict", "lab3/transpose", "90");
    await student.open("exercise/lab3/transpose");
    await student.check();
    await student.sees(".chip.wasteful");

    await edits(store, [..." // slow"], (text) => text.replace(store, `${store} // slow`));
    await edits(store, Array(9).fill("Backspace"), (text) => text.replace("; // slow", ""));
    await student.sees('.cm-editor .finding[data-kind="compile_error"]');
    await edits("= in[row", [";"], (text) => text.replace("+ col]", "+ col];"));
    await student.sees(".chip.wasteful");
    await edits(store, ["ArrowRight", ..."/*a*/", "End", ..."//b"], (text) =>
      text.replace(`${store}\n  }`, `${store}\n/*a*/  }//b`),
    );
    await edits(store, ["Enter", ..."// a"], (text) => text.replace(store, `${store}\n    // a`));
    await edits(store, ["Delete", "x"], (text) => text.replace(";\n    // a", ";x    // a"));
  }));

test("a save from another editor is picked up and checked", () =>
  Student.does(browser, async (student) => {
    await student.open(view);
    student.saveOutside(file, `// From outside.\n${solution}`);
    await student.sees(".cm-line", "From outside");
    await student.sees('[data-verdict="passed"]');
  }));

test("a conflict is shown, and neither text is lost", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open(view);
    await student.type("// mine\n");
    student.saveOutside(file, "// theirs\n");
    await student.sees(".conflict mark", "// theirs");
    await page.keyboard.press("Control+Enter");
    await student.sees(".status", "first choose");
    assert.equal(student.read(file), "// theirs\n");

    await page.getByRole("button", { name: "Take the disk's" }).click();
    await student.sees(".cm-line", "// theirs");
    await page.keyboard.press("Control+z");
    await student.sees(".cm-line", "// mine");

    student.saveOutside(file, "// theirs again\n");
    await page.getByRole("button", { name: "Save mine" }).click();
    await student.sees(".file .state", "✓ saved");
    assert.equal(student.read(file), "// mine\n");
    assert.equal(student.read(".labrun/backups/lab2/first_kernel.1.cu"), "// theirs again\n");
  }));

test("undoing the choice of the disk's text, and saving, keeps both texts", () =>
  Student.does(browser, async (student) => {
    await student.open(view);
    await student.typeAtTop("// mine\n");
    await student.check();
    await student.typeAtTop("// more\n");
    student.saveOutside(file, "// theirs\n");
    await student.press("Take the disk's");
    await student.sees(".file .state", "✓ saved");
    assert.match(student.textUnder(".labrun/backups"), /\/\/ more/);

    await student.page.keyboard.press("Control+z");
    await student.check();
    assert.match(student.read(file), /^\/\/ more\n\/\/ mine/);
    assert.equal(student.read(".labrun/backups/lab2/first_kernel.1.cu"), "// theirs\n");
  }));

test("text typed before and after the server dies is there when it is back", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open(view);
    await student.type("// before");
    await student.stopServer("SIGKILL");
    await student.sees("#trouble", "has stopped");
    await page.keyboard.insertText(" and after");
    await page.keyboard.press("Control+Enter");
    await student.sees(".status", "not answering");

    await student.startServer(new URL(student.url).port);
    await student.open(view);
    await student.sees(".cm-line", "// before and after");
    await page.keyboard.press("Control+Enter");
    await student.sees(".file .state", "✓ saved");
    assert.equal(student.read(file), "// before and after");
  }));

test("a file keeps its line ends and byte-order mark, and one not in UTF-8 is left alone", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    student.saveOutside(file, "\uFEFF// one\r\n// two\r\n");
    await student.open(view);
    await student.type("// één\n// two\n");
    await page.keyboard.press("Control+Enter");
    await student.sees(".verdict");
    assert.equal(student.read(file), "\uFEFF// één\r\n// two\r\n");

    student.saveOutside(file, Buffer.from("// café\n", "latin1"));
    await student.sees(".file .state", "read-only");
    await student.typeAtTop("// lost?");
    assert.equal(await page.locator(".cm-line", { hasText: "lost?" }).count(), 0);
  }));
