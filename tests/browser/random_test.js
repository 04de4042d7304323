// Plays random edits, saves, reloads, tabs, outside saves, resets and restarts. Every word that was
// typed must stay in the file, in a backup, or in a draft that the page has on offer.
//
// LABRUN_SEEDS="3 4 5" plays other games.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser, Student, until } from "./student.js";

const browser = await openBrowser();
after(() => browser.close());

const exercise = "lab2/first_kernel";
const view = `exercise/${exercise}`;
const file = `${exercise}.cu`;
const moves = 45;

class Game {
  /** @type {string[]} */
  words = [];
  /** @type {string[]} The moves so far, for the message of a failure. */
  log = [];
  /** @type {import("playwright-core").Page[]} */
  tabs;
  #state;

  /**
   * @param {Student} student
   * @param {number} seed
   */
  constructor(student, seed) {
    this.student = student;
    this.tabs = [student.page];
    this.#state = seed * 7919;
  }

  /**
   * @template T
   * @param {T[]} items
   */
  pick(items) {
    this.#state = (this.#state * 48271) % 2147483647;
    return /** @type {T} */ (items[this.#state % items.length]);
  }

  /** The tab at the front is from before a restart. */
  get isOld() {
    return !this.student.page.url().startsWith(this.student.url);
  }

  #word() {
    const word = `w${this.words.length}z`;
    this.words.push(word);
    return word;
  }

  async type() {
    await this.student.typeAtTop(`//${this.#word()}\n`);
  }

  async save() {
    await this.student.page.keyboard.press("Control+Enter");
  }

  async reload() {
    await (this.isOld ? this.student.open(view) : this.student.page.reload());
    await this.student.sees(".file .state", "saved");
  }

  async newTab() {
    this.tabs.push(await this.student.openTab(view));
    if (this.tabs.length > 2) {
      await this.tabs.shift()?.close();
    }
  }

  async otherTab() {
    await this.student.turnTo(this.pick(this.tabs));
  }

  /** As an editor does that has not seen the lab's saves. Its own last text is its own affair. */
  async saveOutside() {
    await this.#quiet();
    const own = this.student.read(file).match(/^\/\/outside (\w+)\n$/)?.[0] ?? "";
    this.student.saveOutside(file, own || `//outside ${this.#word()}\n`);
  }

  async reset() {
    await this.student.press("Reset");
  }

  async resetInTerminal() {
    await this.#quiet();
    this.student.run("reset", exercise);
  }

  async restart() {
    await this.student.stopServer(this.pick(["SIGTERM", "SIGKILL"]));
    if (this.pick([true, false])) {
      await this.type();
    }
    await this.student.startServer();
  }

  /** Presses a button of a choice, if one is on show. */
  async choose() {
    const names = this.pick([/disk's|aside/, /mine|that draft/]);
    await this.student.page.evaluate((pattern) => {
      const buttons = /** @type {HTMLElement[]} */ ([
        ...document.querySelectorAll(".conflict button"),
      ]);
      buttons.find((button) => new RegExp(pattern).test(button.textContent ?? ""))?.click();
    }, names.source);
  }

  /** No program can guard a file against a write in the instant between its reading and its own. */
  async #quiet() {
    for (const tab of this.tabs) {
      await tab.evaluate(`import("#lab/queue.js").then(({ inTurn }) => inTurn(async () => {}))`);
    }
  }

  /** Looks with a new tab, as a student would who came back to find their work. */
  async requireEveryWord() {
    const { student } = this;
    const front = student.page;
    const looking = await student.openTab(view);
    let lost = this.words;
    await until("no word is lost", async () => {
      const shown = await looking.locator(".cm-content, .conflict").allTextContents();
      const kept = [...shown, student.read(file), student.textUnder(".labrun/backups")].join();
      lost = this.words.filter((word) => !kept.includes(word));
      return lost.length === 0;
    }).catch(() => assert.fail(`${lost} lost after ${this.log.join(", ")}`));
    await looking.close();
    await student.turnTo(front);
  }
}

const weights = /** @type {const} */ ([
  ["type", 7],
  ["save", 3],
  ["choose", 3],
  ["reload", 3],
  ["otherTab", 3],
  ["newTab", 1],
  ["saveOutside", 2],
  ["reset", 1],
  ["resetInTerminal", 1],
  ["restart", 1],
]);

for (const seed of (process.env.LABRUN_SEEDS ?? "2").split(" ")) {
  test(`no typed text is lost in game ${seed}`, () =>
    Student.does(browser, async (student) => {
      const game = new Game(student, Number(seed));
      await student.open(view);
      for (let move = 1; move <= moves; move += 1) {
        const name = game.pick(
          weights.flatMap(([each, weight]) => Array.from({ length: weight }, () => each)),
        );
        game.log.push(name);
        await game[name]();
        if (move % 15 === 0) {
          await game.requireEveryWord();
        }
      }
      assert.ok(game.words.length >= 5);
    }));
}
