// The transpose from its starter to conflict_free, through the page alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

const padded = projectFile("solutions/lab3/transpose.cu");
const unpadded = padded.replace("tile_size + 1]", "tile_size]");
const tileRead = "= tile[threadIdx.x]";

/**
 * How many of the picture's filled cells stand in each column that has any.
 * @param {Student} student
 */
async function columns({ page }) {
  const lefts = await page
    .locator(".dock .used rect")
    .evaluateAll((cells) => cells.map((cell) => cell.getAttribute("x")));
  return [...new Set(lefts)].map((left) => lefts.filter((each) => each === left).length);
}

test("the transpose climbs its ladder, and the bank picture changes", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("course");
    await page.locator('[data-exercise="lab3/transpose"] a').click();
    await student.sees(".lesson h2", "Transpose");
    await student.sees(".cm-line .tok-keyword", "__global__");

    // The starter stores down a column: one lane in each of 32 sectors.
    await student.sees(".dock .cost", "Writing out takes 32 sectors; 4 would be enough");
    assert.deepEqual(await columns(student), Array(32).fill(1));

    await page.keyboard.press("Control+Enter");
    await page.getByLabel("what percentage").fill("90");
    assert.equal(JSON.parse(student.run("score", "--json")).points, 0);
    await page.keyboard.press("Enter");
    await student.sees('[data-rung="coalesced"][data-state="failed"]');
    await student.sees('.cm-editor .finding[data-kind="uncoalesced"]');
    await student.sees(".margin-sign", "▲");
    assert.match(student.read("lab3/notebook.txt"), /^prediction transpose: 90$/m);

    await page.getByRole("button", { name: "Show hint 1" }).click();
    await student.sees(".hint .prose", /\w/);
    assert.equal(await page.locator(".hint").count(), 1);

    await student.type(unpadded);
    await page.keyboard.press("Control+Enter");
    await student.sees('[data-rung="coalesced"][data-state="unmeasured"]');
    await student.sees('[data-rung="conflict_free"][data-state="failed"]');
    assert.equal(student.read("lab3/transpose.cu"), unpadded);
    await student.sees(".dock .cost", "Reading tile takes 32 wavefronts; 1 would be enough");
    assert.deepEqual(await columns(student), [32]);

    // Each warp reads a column of its own, and each turn of the loop moves on by eight.
    const firstCell = () => page.locator(".dock .used title").first().textContent();
    const nextWarp = page.getByRole("button", { name: "Next warp" });
    while ((await page.getByRole("group", { name: "warp" }).locator("b").textContent()) !== "0") {
      await nextWarp.click();
    }
    assert.equal(await firstCell(), "Byte 0: lane 0");
    await nextWarp.press("Enter");
    assert.equal(await firstCell(), "Byte 4: lane 0");
    await page.getByRole("button", { name: "Next iteration" }).press("ArrowRight");
    assert.equal(await firstCell(), "Byte 36: lane 0");

    await student.type(padded);
    await page.keyboard.press("Control+s");
    await student.sees('[data-rung="conflict_free"][data-state="unmeasured"]');
    await student.sees('[data-verdict="passed"]');
    await student.clickLine("= in[row * cols + col]");
    await student.sees(".dock .cost", "Reading in takes 4 sectors");
    assert.deepEqual(await columns(student), [8, 8, 8, 8]);
    await student.clickLine(tileRead);
    await student.sees(".dock .cost", "Reading tile takes 1 wavefront, the minimum");
    assert.deepEqual(await columns(student), Array(32).fill(1));
    assert.equal(await page.locator(".cm-editor .finding").count(), 0);

    await student.sees("#points", /^10 of [\d,]+ points proven, speed not measured$/);
    const score = JSON.parse(student.run("score", "--json"));
    assert.deepEqual([score.points, score.pending_points, score.proven_points], [0, 10, 10]);
  }));

test("a check that follows a move of the cursor at once still shows the costliest line", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await page.clock.install();
    student.run("predict", "lab3/transpose", "90");
    await student.open("exercise/lab3/transpose");
    await student.sees(".dock .cost", "Writing out takes 32 sectors");

    // The dock waits for the cursor to rest. With the page's timers held, the check overtakes that.
    await page.clock.pauseAt(Date.now() + 60_000);
    await student.type(unpadded);
    await page.keyboard.press("Control+Enter");
    await student.sees(".dock .cost", "Reading tile takes 32 wavefronts");
    await page.clock.runFor(1000);
    await student.sees('.warp-pane[aria-busy="false"]');
    assert.match((await page.locator(".warp-pane").textContent()) ?? "", /Reading tile takes 32/);
  }));
