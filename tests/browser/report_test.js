// The page that `labrun report` writes, opened as a file with no network.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { sectorsOf, turnsOf } from "../../runner/report/page/footprint.js";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

test("the report has every part, fetches nothing, and keeps source as text", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const markup = "// </script><h1>markup</h1><!-- & é";
    student.saveOutside("lab3/transpose.cu", `${markup}\r\n${student.read("lab3/transpose.cu")}`);
    for (const file of ["lab2/grey.cu", "lab4/gemm_naive.cu"]) {
      student.saveOutside(file, projectFile(`solutions/${file}`));
    }
    student.run("check", "--backend", "sim", "lab3/transpose", "lab2/grey", "lab4/gemm_naive");
    student.pretendTimed(2.5);
    const history = student.read(".labrun/history.jsonl");
    student.run("report", "--out", "report.html");
    assert.equal(student.read(".labrun/history.jsonl"), history);

    const address = pathToFileURL(join(student.workspace, "report.html")).href;
    /** @type {string[]} */
    const fetched = [];
    page.on("request", (request) => fetched.push(request.url()));
    await page.goto(address);

    const step = '.ladder [data-exercise="lab4/gemm_naive"]';
    await student.sees(`${step} .yours`, "2.5%");
    await student.sees(`${step} .lecture`, "1.3%");
    await student.sees('.ladder [data-exercise="lab4/gemm_shared"] .yours', "not checked yet");
    assert.equal(await page.locator(".scoreboard").count(), 4);
    assert.equal(await page.locator(".plot .mark.student").count(), 1);
    for (const row of await page.locator(".roofline tr:is(.solution, .given)").allTextContents()) {
      assert.match(row, /recorded/);
    }
    assert.equal(await page.locator(".gallery img").count(), 4);
    await student.sees(".listing code", markup);
    await student.sees('.listing .finding[data-kind="uncoalesced"]', "line 8");
    await student.sees(".listing .cost", "Writing out takes 32 sectors");
    assert.equal(await page.locator("h1").count(), 1);
    assert.deepEqual(
      fetched.filter((url) => !url.startsWith("data:") && url !== address),
      [],
    );
  }));

test("a project's write-up has each version in turn, and keeps the notes as text", () =>
  Student.does(browser, async (student) => {
    const { page } = student;
    const markup = "<img src=x onerror=alert(1)></script>";
    student.run("new", "sums", "--backend", "sim");
    student.run("predict", "400", "--because", `A warp for each row. ${markup}`);
    const faster = projectFile("tests/cli/fixtures/project/row_sums_by_warp.cu");
    student.saveOutside("projects/sums.cu", faster);
    student.saveOutside("projects/scale.cuh", "constexpr float scale = 2.0f;\n");
    assert.throws(() => student.run("check", "--backend", "sim"));
    student.saveOutside("projects/scale.cuh", "constexpr float scale = 1.0f;\n");
    student.run("check", "--backend", "sim");
    const notes = `\uFEFF## Empty\r\n\r\n## Found\r\n${markup} é\r\n`;
    student.saveOutside("projects/sums/notes.md", notes);
    const open = async () => {
      student.run("report", "--out", "report.html");
      await page.goto(pathToFileURL(join(student.workspace, "report.html")).href);
    };

    await open();
    const versions = await page.locator(".story .version").allTextContents();
    assert.equal(versions.length, 3);
    assert.match(versions[0] ?? "", /^Baseline✓correct.*uncoalesced/);
    assert.match(
      versions[1] ?? "",
      /^Version 1✗not correct.*A warp for each row.*400%.*wrong value/,
    );
    assert.match(versions[2] ?? "", /^Version 2✓correct.*sectors loaded 65536 → 8192/);
    await student.sees(".story .result", "No GPU has timed it");
    await student.sees(".story figcaption", "A count is not a speed");
    await student.sees(".own-notes p", `${markup} é`);
    assert.deepEqual(await page.locator(".own-notes h5").allTextContents(), ["Empty", "Found"]);
    assert.equal(await page.locator(".story img").count(), 0);

    student.pretendTimed(350);
    await open();
    await student.sees(".story .result", "350% of the speed of");

    await student.open("exercise/projects/sums");
    await student.sees(".lesson", `${markup} é`);
    await page.keyboard.press("Control+Enter");
    await student.sees(".verdict", "65536 → 8192");
  }));

test("the report never takes the place of a source file", () =>
  Student.does(browser, async (student) => {
    assert.throws(() => student.run("report", "--out", "lab3/transpose.cu"), /ends in \.html/);
  }));

/**
 * @param {number} bytes
 * @param {number} cost As the simulator counts it.
 * @param {(lane: number) => number | null} offsetOf
 * @returns {WarpAccess}
 */
function access(bytes, cost, offsetOf) {
  const offsets = Array.from({ length: 32 }, (_, lane) => offsetOf(lane));
  const place = { buffer: "a", block: /** @type {Triple} */ ([0, 0, 0]), warp: 0 };
  return {
    ...place,
    space: "shared",
    load: true,
    bytes_per_lane: bytes,
    offsets,
    cost,
    ideal_cost: 1,
  };
}

test("a picture has as many turns and sectors as the hardware takes", () => {
  const requests = [
    access(4, 1, () => 0),
    access(1, 1, (lane) => lane),
    access(4, 2, (lane) => 8 * lane),
    access(4, 5, (lane) => (lane < 5 ? 128 * lane : null)),
    access(8, 2, (lane) => 8 * lane),
    access(8, 1, (lane) => 8 * (lane >> 1)),
    access(16, 4, (lane) => 16 * lane),
    access(16, 32, (lane) => 128 * lane),
  ];
  for (const request of requests) {
    assert.equal(turnsOf(request).turns, request.cost);
  }
  const shifted = sectorsOf(access(4, 5, (lane) => 4 + 4 * lane));
  assert.deepEqual(
    shifted.map(({ parts }) => parts.length),
    [7, 8, 8, 8, 1],
  );
});
