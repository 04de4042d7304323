// A click on a wrong element or pixel tells its story.
import { after, test } from "node:test";
import { openBrowser, projectFile, Student } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

test("a cell of a map, and a pixel, open their stories", () =>
  Student.does(browser, async (student) => {
    const solution = projectFile("solutions/images/convolve.cu");
    student.saveOutside("images/convolve.cu", solution.replace("int across = 0", "int across = 1"));
    await student.open("exercise/images/convolve");
    await student.check();
    await student.page.locator(".finding .buffer-grid button[title='out[1][2]']").first().click();
    await student.sees(".explanation h3", "out[1][2] with height=4, width=4");
    await student.sees(".explanation .missing", "-");
    await student.sees(".explanation .story-steps", "weights[0][1]");
    await student.page.keyboard.press("Escape");

    await student.page.locator(".gallery img[data-output]").first().click();
    await student.sees(".explanation h3", "with height=149, width=225");
  }));
