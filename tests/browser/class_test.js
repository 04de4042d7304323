// Two students and an instructor go through a lab on one `labrun host`, each in a browser profile.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { openBrowser, program, projectFile, Student, until } from "./student.js";

const course = join(import.meta.dirname, "../..");
const exercise = "lab2/vector_add";
const right = projectFile(`solutions/${exercise}.cu`);
const markup = "<img src=x onerror=alert(1)>";

/** @param {string} folder Its worker pretends to have a GPU. */
async function startHost(folder) {
  writeFileSync(join(folder, "roster.csv"), `name,id\nAnn Lee,7\n${markup},8\n`);
  const pretender = join(course, "tests/classroom/pretend_gpu.py");
  const worker = `python3 '${pretender}' '${folder}' '${program}' --course '${course}'`;
  const words = ["--state", "state", "--roster", "roster.csv", "--port", "0", "--worker", worker];
  const host = spawn(program, ["host", ...words, "--backend", "sim", "--course", course], {
    cwd: folder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  await until("the links are written", () => existsSync(join(folder, "state/links.csv")));
  const links = ["instructor-link.txt", "links.csv"].flatMap(
    (name) => readFileSync(join(folder, "state", name), "utf8").match(/http:\S+/g) ?? [],
  );
  return { host, links };
}

/**
 * @param {Student} student
 * @param {string} text
 */
async function submit(student, text) {
  await student.page.bringToFront();
  await student.type(text);
  await student.page.keyboard.press("Control+Enter");
}

/**
 * @param {string} folder
 * @param {Student} instructor
 * @param {Student} ann
 * @param {Student} bo
 */
async function takeLab(folder, instructor, ann, bo) {
  // Ann has the simulator's verdict at once, and the speed when her turn has come.
  await ann.open(`exercise/${exercise}`);
  await submit(ann, `${right}// waits, speeds 88`);
  await ann.sees(".status", "Waiting for its speed");
  await ann.sees(".result:not(.stale) .headline", "Correct");
  await instructor.open("now");
  await instructor.sees(".queue td", "Ann Lee");
  writeFileSync(join(folder, "go"), "");
  await ann.sees(".result .speed", "88%");

  await bo.open(`exercise/${exercise}`);
  assert.doesNotMatch(await bo.page.locator(".cm-content").innerText(), /speeds 88/);
  await submit(bo, `// ${markup}\n${right.replace("< n", "<= n")}`);
  await bo.sees(".result .headline", "Not correct");
  await instructor.page.bringToFront();
  await instructor.sees(".students tr:has-text('out of bounds')", markup);
  await instructor.sees(".commonest td", "out of bounds");
  await instructor.press(exercise);
  await instructor.sees("dialog pre", markup);
  await instructor.press("Close");

  await submit(bo, `${right}// speeds 70`);
  await bo.sees(".result .speed", "70%");
  await bo.open("leaderboard");
  await bo.sees(".ranking tr:nth-child(2).you", "70%");
  assert.doesNotMatch(await bo.page.locator("#view").innerText(), /Ann/);
  await bo.press("Show my name");
  await ann.open("leaderboard");
  await ann.sees(".ranking td", markup);
  await instructor.page.bringToFront();
  await instructor.open("present/lab2");
  await instructor.sees(`[data-exercise="${exercise}"]`, "best 88%");

  await instructor.open("accounts");
  await instructor.page.locator(".labs tr", { hasText: "lab2" }).getByRole("button").click();
  await instructor.sees(".labs .closed");
  await instructor.page.getByLabel("Name").fill("Cy");
  await instructor.press("Add student");
  assert.match(await instructor.page.locator("dialog input").inputValue(), /\?token=\w{32}$/);

  await ann.open(`exercise/${exercise}`);
  await submit(ann, `${right}// too late`);
  await ann.sees(".result .remark", "closed lab2");
  await ann.open("questions/lab2");
  await ann.sees(".closed", "does not count");
  await ann.open("standing");
  await ann.sees(".counted tr:has-text('correct')", "88%");
  await ann.page.locator(".counted tr", { hasText: exercise }).getByRole("button").click();
  await ann.sees("dialog pre", "speeds 88");
}

test("two students and an instructor take a lab on a host", async () => {
  const folder = mkdtempSync(join(tmpdir(), "labrun-class-"));
  const { host, links } = await startHost(folder);
  const browser = await openBrowser();
  try {
    await Student.does(browser, (instructor) =>
      Student.does(browser, (ann) =>
        Student.does(browser, async (bo) => {
          [instructor.url = "", ann.url = "", bo.url = ""] = links;
          await takeLab(folder, instructor, ann, bo);
        }),
      ),
    );
  } finally {
    await browser.close();
    host.kill();
    await once(host, "exit");
    await rm(folder, { recursive: true, maxRetries: 10 });
  }
});
