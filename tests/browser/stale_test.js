// What was found in other code follows the edits, or is plainly marked as old.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

test("cards move with their lines, drop their numbers and say that they are old", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const card = page.locator(".cm-editor .finding");
    const label = () =>
      card.locator(".kind").evaluate((kind) => getComputedStyle(kind, "::after").content);
    student.run("predict", "lab3/transpose", "90");
    await student.open("exercise/lab3/transpose");
    await student.check();
    await student.sees(".cm-editor .place", "line 7");
    await student.sees(".chip.wasteful");

    await student.typeAtTop("\n\n");
    await student.sees(".status", "This result is old");
    assert.match(await label(), /old/);
    assert.ok(await card.locator(".place").isHidden());
    assert.equal(await page.locator(".cm-editor .chip").count(), 0);
    await student.sees(".dock .state", "This picture is old");
    await student.sees(".cm-line:has(+ .note)", "out[col * rows + row]");

    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await student.sees(".result:not(.stale)");
    await student.sees(".cm-editor .place", "line 7");
    assert.doesNotMatch(await label(), /old/);
  }));

test("the warp's marker goes once the conflict is mended, though the warp is not on show", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const padded = projectFile("solutions/lab3/transpose.cu");
    student.saveOutside("lab3/transpose.cu", padded.replace("tile_size + 1]", "tile_size]"));
    student.run("predict", "lab3/transpose", "90");
    await student.open("exercise/lab3/transpose");
    await student.sees(".dock .cost", "32 wavefronts");
    await student.press("Warp");

    await student.clickLine("__shared__ float tile");
    await page.keyboard.press("Control+f");
    await page.keyboard.type("tile_size];");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await page.keyboard.type("tile_size + 1];");
    await student.check();
    await student.sees('[data-verdict="passed"]');
    assert.equal(await page.locator(".chip.wasteful, .margin-sign").count(), 0);
  }));

test("pictures are marked old after an edit, and go when the file does not compile", () =>
  Student.does(browser, async (student) => {
    student.saveOutside("lab2/grey.cu", projectFile("solutions/lab2/grey.cu"));
    student.run("predict", "lab2/grey", "90");
    await student.open("exercise/lab2/grey");
    await student.check();
    await student.sees(".dock .body:not(.stale) img");
    await student.typeAtTop("oops\n");
    await student.sees(".dock .state", "These pictures are old");
    await student.check();
    await student.sees(".verdict", "Does not compile");
    assert.equal(await student.page.locator(".dock img").count(), 0);
  }));

test("a verdict is old once a header changes, in the page or outside it", () =>
  Student.does(browser, async (student) => {
    const header = "graphics/vectors.cuh";
    const whole = student.read(header);
    student.saveOutside("graphics/normals.cu", projectFile("solutions/graphics/normals.cu"));
    await student.open("exercise/graphics/normals");
    await student.check();
    await student.sees("#points", /^2 of/);

    await student.press("vectors.cuh");
    await student.clickLine("return rsqrtf");
    await student.page.keyboard.type("return a;");
    await student.sees(".status", "This result is old");
    await student.check();
    await student.sees('[data-verdict="failed"]');
    await student.sees("#points", /^0 of/);

    student.saveOutside(header, whole);
    await student.sees('.result:not(.stale) [data-verdict="passed"]');
    // With the lab turned to another exercise, nothing checks this one again.
    student.saveOutside("lab2/vector_add.cu", "// Saved.\n");
    await student.open("course");
    await student.sees('[data-exercise="lab2/vector_add"] .sign.failed');
    await student.open("exercise/graphics/normals");
    await student.sees('.result:not(.stale) [data-verdict="passed"]');
    student.saveOutside(header, whole.replace("rsqrtf(dot(a, a)) * a", "a"));
    await student.sees(".status", "This result is old");
    await student.sees("#points", /^0 of/);
  }));

test("the ladder and the roofline show the same run: the best of the file as it is", () =>
  Student.does(browser, async (student) => {
    const yours = '.ladder [data-exercise="lab4/gemm_naive"] .yours';
    const solution = projectFile("solutions/lab4/gemm_naive.cu");
    student.saveOutside("lab4/gemm_naive.cu", solution);
    student.run("check", "--backend", "sim", "lab4/gemm_naive");
    student.pretendTimed(10);
    student.pretendTimed(2.5);
    await student.open("charts");
    await student.sees(yours, "10%");
    await student.sees(".roofline tr.student", "3.5 ms");

    student.saveOutside("lab4/gemm_naive.cu", `// Edited.\n${solution}`);
    await student.sees(".roofline", "has not been timed, so it is left out");
    assert.equal(await student.page.locator(`${yours} b, .plot .mark.student`).count(), 0);
  }));
