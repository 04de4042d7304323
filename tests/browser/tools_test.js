// What the terminal has, the page has too: headers, reset, solutions, predictions and projects.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

test("a header is written in a tab of its own, where its faults are shown", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    student.saveOutside("lab2/first_kernel.cu", projectFile("solutions/lab2/first_kernel.cu"));
    await student.open("exercise/lab2/first_kernel");
    await student.typeAtTop('#include "mine.cuh"\n');
    await student.check();
    await student.press("mine.cuh");
    await page.keyboard.type("constexpr int one = uno;");
    await student.check();
    assert.equal(student.read("lab2/mine.cuh"), "constexpr int one = uno;");

    await student.press("first_kernel.cu");
    await student.press("mine.cuh, line 1");
    await student.sees(".cm-editor .finding", "uno");
    await page.keyboard.type("constexpr int uno = 1;");
    await student.check();
    await student.sees('[data-verdict="passed"]');
  }));

test("reset keeps the saved text and the typed one, and brings back a file that is gone", () =>
  Student.does(browser, async (student) => {
    const file = "lab2/first_kernel.cu";
    student.saveOutside(file, "// saved\n");
    await student.open("exercise/lab2/first_kernel");
    await student.typeAtTop("// typed\n");
    await student.press("Reset");
    await student.sees(".status", "as it began");
    assert.equal(student.read(file), projectFile(`labs/${file}`));
    assert.equal(student.read(".labrun/backups/lab2/first_kernel.1.cu"), "// saved\n");
    assert.equal(
      student.read(".labrun/backups/lab2/first_kernel.draft.1.cu"),
      "// typed\n// saved\n",
    );

    rmSync(join(student.workspace, file));
    await student.sees(".file .state", "no such file");
    await student.press("Reset");
    await student.sees(".cm-line", "__global__");
  }));

test("the solution comes after a pass, and a prediction can be made or changed at any time", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("exercise/lab3/transpose");
    await page.getByText("Predict, then measure").click();
    await page.getByLabel("what percentage").pressSequentially("70");
    await page.keyboard.press("Enter");
    await student.sees(".asking summary", "Your prediction: 70%");
    await student.check();
    assert.equal(await page.locator(".solutions details").count(), 0);

    await student.type(projectFile("solutions/lab3/transpose.cu"));
    await student.check();
    await page.getByText("The course's solution: conflict_free").click();
    await student.sees(".solutions details[open] pre", "tile_size + 1");

    await page.getByText("Your prediction: 70%").click();
    await page.getByLabel("what percentage").press("Control+a");
    await page.keyboard.type("95\n");
    await student.sees(".result", "You predicted 95%");
    assert.match(student.read("lab3/notebook.txt"), /^prediction transpose: 95$/m);
  }));

test("a project appears with no restart, with its hypothesis, notes, versions and write-up", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("course");
    await student.sees(".scoreboard");
    student.run("new", "sums", "--backend", "sim");
    await page.locator('[data-exercise="projects/sums"] a').click();
    await student.sees(".story .version", "Baseline");

    const hypothesis = page.getByLabel("What holds the kernel back");
    await hypothesis.pressSequentially("A warp for each row.");
    await page.getByLabel("What percentage").pressSequentially("400");
    await student.press("notes.md");
    await page.keyboard.type("# Row sums\n## Found\nIt coalesces.\n");
    await student.press("sums.cu");
    await student.type(
      projectFile("tests/cli/fixtures/project/row_sums_by_warp.cu").replace(
        '#include "scale.cuh"',
        "constexpr float scale = 1.0f;",
      ),
    );
    await student.check();
    await student.sees(".story .version", /Version 1.*A warp for each row.*400%.*65536 → 8192/);
    assert.equal(await hypothesis.inputValue(), "");
    const headings = await page.locator(".own-notes h5").allTextContents();
    assert.deepEqual(headings.slice(0, 3), ["Row sums", "Found", "What the kernel does"]);
    await student.sees(".dock .cost");

    await hypothesis.pressSequentially("Wider loads.");
    await student.press("Write it down");
    await student.sees(".story dl", /^To try nextWider loads\.$/);

    student.saveOutside("projects/sums/grader.yaml", "format: [");
    await student.sees(".story .wasteful", "grader.yaml");
  }));
