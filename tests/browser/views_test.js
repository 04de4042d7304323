// Races, divergence, images, the notebook's forms and the live charts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openBrowser, projectFile, Student, until } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

test("a race shows its two threads and lines, and output stays text", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("exercise/lab2/barrier");
    await student.type(projectFile("tests/browser/fixtures/race.cu"));
    await page.keyboard.press("Control+Enter");
    await student.sees(".cm-editor .rivals");
    const sides = await page.locator(".cm-editor .rivals div").allTextContents();
    assert.match(sides[0] ?? "", /^thread .*line 6data\[index\] = next;$/);
    assert.match(sides[1] ?? "", /^thread .*line 5const float next/);
    assert.equal(await page.locator(".margin-sign.error").count(), 2);
    await student.sees(".printed", "<img src=x onerror=alert(1)></script>");
    assert.equal(await page.locator(".outcome img").count(), 0);
  }));

test("divergence shows who sat idle", () =>
  Student.does(browser, async (student) => {
    const idle = () => student.page.locator(".dock .lane.idle text").allTextContents();
    await student.open("exercise/lab2/divergence");
    await student.clickLine("index % 2 == 0");
    await student.sees(".dock .cost", "The warp splits: 16 lanes one way, and 16 the other");
    assert.equal((await idle()).length, 32);
    await student.clickLine("size += time_step");
    await student.sees(".dock .cost", "16 of the 32 lanes at work");
    assert.deepEqual(
      await idle(),
      Array.from({ length: 16 }, (_, pair) => String(2 * pair + 1)),
    );
  }));

test("a photo is shown before, after and as a difference", () =>
  Student.does(browser, async (student) => {
    await student.open("exercise/lab2/grey");
    student.saveOutside("lab2/grey.cu", projectFile("solutions/lab2/grey.cu"));
    for (const name of ["Before", "After", "Difference"]) {
      const width = await student.page
        .getByRole("img", { name })
        .evaluate((/** @type {HTMLImageElement} */ image) =>
          image.decode().then(() => image.naturalWidth),
        );
      assert.equal(width, 451);
    }
  }));

test("a simulation is shown as an animation that the browser can play", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("exercise/physics/verlet");
    await page.keyboard.press("Control+Enter");
    const image = page.getByRole("img", { name: "Expected: animation" });
    const frames = new Set();
    await until(
      "it moves",
      async () => frames.add((await image.screenshot()).toString("base64")).size > 3,
    );
    const png = readFileSync(
      join(student.workspace, "pictures/physics/verlet/animation.after.png"),
    );
    const numberAfter = (/** @type {string} */ chunk) => png.readUInt32BE(png.indexOf(chunk) + 4);
    assert.deepEqual(
      { frames: numberAfter("acTL"), width: numberAfter("IHDR") },
      { frames: 48, width: 160 },
    );
  }));

test("answers and a worksheet go to the notebook", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    await student.open("questions/lab2");
    const question = page.locator(".question", { hasText: "A block has 100 threads" });
    await question.getByRole("textbox").fill("many");
    assert.equal(await question.locator(".marking").textContent(), "");
    await page.keyboard.press("Enter");
    await student.sees(".complaint", "Your answer");
    await question.getByRole("textbox").fill("4");
    await page.keyboard.press("Enter");
    await student.sees(".marking", "Right.");
    assert.match(student.read("lab2/notebook.txt"), /^answer warps_in_a_block: 4$/m);

    await student.open("exercise/lab1/count_relu");
    for (const row of await page.locator(".worksheet tr:has(input)").all()) {
      await row.getByLabel("flops").fill("n");
      await row.getByLabel("bytes").fill("8 * n");
      await row.getByLabel("regime").selectOption("memory");
    }
    await page.getByRole("button", { name: "Hand in" }).click();
    await student.sees('[data-rung="counted"][data-state="passed"]');
  }));

test("the presenter's ladder and the roofline move as checks finish", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const yours = '.ladder [data-exercise="lab4/gemm_naive"] .yours';
    await student.open("present/lab4");
    await student.sees(yours, "not checked yet");
    student.saveOutside("lab4/gemm_naive.cu", projectFile("solutions/lab4/gemm_naive.cu"));
    await student.sees(yours, "correct, but not timed");
    student.pretendTimed(2.5);
    await student.sees(yours, "2.5%");
    const overflow = await page.locator(".stage").evaluate((e) => e.scrollHeight - e.clientHeight);
    assert.equal(overflow, 0);

    await page.getByRole("link", { name: "← Charts" }).click();
    await student.sees(".roofline tr.student", "14 ms");
    const place = () => page.locator(".plot g:has(.student)").getAttribute("style");
    const before = await place();
    student.pretendTimed(10);
    await student.sees(".roofline tr.student", "3.5 ms");
    assert.notEqual(await place(), before);
  }));

test("a tensor copy shows its swizzled tile, and the order of loads and waits", () =>
  Student.does(browser, async (student) => {
    await student.open("exercise/gemm/tensor_copy");
    await student.type(projectFile("solutions/gemm/tensor_copy.cu"));
    await student.check();
    await student.clickLine("load_box(tile");
    await student.sees(".dock", "a tile of 16 rows with 64 elements each, with a 128-byte swizzle");
    await student.sees(".dock", "A block loads up to 1 stage at once");
  }));
