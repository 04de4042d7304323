// A learner with no GPU makes progress, and `score`, the page and `grade` say the same of it.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

/**
 * @param {Student} student
 * @param {string[]} ids
 * @returns {number[]} What `grade` gives each, for a copy of the whole workspace.
 */
function grades(student, ids) {
  const folder = mkdtempSync(join(tmpdir(), "labrun-class-"));
  try {
    cpSync(student.workspace, join(folder, "class/ada"), { recursive: true });
    const only = ids.flatMap((id) => ["--only", id]);
    const out = join(folder, "out");
    student.run(
      "grade",
      join(folder, "class"),
      "--out",
      out,
      "--backend",
      "sim",
      "--allow-unconfined",
      ...only,
    );
    const [head = [], row = []] = readFileSync(join(out, "grades.csv"), "utf8")
      .split("\n")
      .map((line) => line.split(","));
    return ids.map((id) => Number(row[head.indexOf(id)]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {Student} student
 * @param {Record<string, number>} expected By exercise.
 */
async function allAgree(student, expected) {
  /** @type {Overview} */
  const { labs } = JSON.parse(student.run("score", "--json"));
  const scores = labs.flatMap((lab) => lab.exercises);
  await student.open("course");
  for (const [id, points] of Object.entries(expected)) {
    assert.equal(scores.find((each) => each.id === id)?.proven_points, points, id);
    await student.sees(`[data-exercise="${id}"] .number`, new RegExp(`^${points}/`));
  }
  assert.deepEqual(grades(student, Object.keys(expected)), Object.values(expected));
}

test("score, the page and grade agree as a worksheet and a header change", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    for (const file of ["graphics/normals.cu", "lab3/transpose.cu"]) {
      student.saveOutside(file, projectFile(`solutions/${file}`));
      student.run("check", "--backend", "sim", file);
    }
    student.run(
      "worksheet",
      "count_relu",
      "--backend",
      "sim",
      "--flops",
      "n",
      "--bytes",
      "8*n",
      "--regimes",
      "m,m,m",
    );
    const right = student.read("lab1/notebook.txt");
    await allAgree(student, { "lab1/count_relu": 2, "lab3/transpose": 10, "graphics/normals": 2 });

    await student.open("exercise/lab1/count_relu");
    await student.check();
    await page.getByLabel("bytes with n=1000", { exact: true }).press("End");
    await page.keyboard.type("*2");
    await student.sees(".status", "This result is old");
    await student.check();
    await student.sees(".result", "0 of 2 points");

    student.saveOutside("lab1/notebook.txt", right);
    await student.sees("#points", /^14 of/);
    await student.stopServer();
    student.saveOutside("lab1/notebook.txt", right.replace("8*n", "4*n"));
    student.saveOutside(
      "graphics/vectors.cuh",
      student.read("graphics/vectors.cuh").replace("rsqrtf", "sqrtf"),
    );
    await student.startServer();
    await allAgree(student, { "lab1/count_relu": 0, "lab3/transpose": 10, "graphics/normals": 0 });
  }));

test("a pass leads with what is proven, and a labelled recording answers the prediction", () =>
  Student.does(browser, async (student) => {
    const solution = projectFile("solutions/lab3/transpose.cu");
    await student.open("exercise/lab3/transpose");
    await student.type(solution.replace("tile_size + 1]", "tile_size]"));
    await student.page.keyboard.press("Control+Enter");
    await student.page.getByLabel("what percentage").pressSequentially("90\n");
    await student.sees(".result", /A recording, not your own speed: .* coalesced ran at [\d.]+%/);

    await student.type(solution);
    await student.check();
    await student.sees(".result", "10 of 10 points proven, speed not measured. You predicted 90%");
    await student.sees(".result", /A recording, not your own speed: .* conflict_free ran at/);
    await student.sees(".result", "To measure your own speed");
    await student.open("course");
    await student.sees('[data-exercise="lab3/transpose"]', /predicted 90%, recorded [\d.]+%/);
  }));
