// A student with a fresh workspace of the real course, a server of their own, and a browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const course = join(import.meta.dirname, "../..");
export const program = process.env.LABRUN ?? join(course, "build/bin/labrun");

/** @param {string} path From the root of the project. */
export function projectFile(path) {
  return readFileSync(join(course, path), "utf8");
}

const patienceMs = 90_000;

/** The one that LABRUN_BROWSER names. Firefox is the system's own, driven through WebDriver BiDi. */
export function openBrowser() {
  const pathOf = (/** @type {string} */ name) =>
    execFileSync("sh", ["-c", 'command -v "$0"', name]).toString().trim();
  if (process.env.LABRUN_BROWSER === "firefox") {
    const executablePath = pathOf(process.env.FIREFOX ?? "firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  return chromium.launch({
    executablePath: pathOf(process.env.CHROMIUM ?? "chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** @param {import("playwright-core").Browser} browser */
export function newProfile(browser) {
  return browser.newContext({ viewport: { width: 1440, height: 900 } });
}

/**
 * @param {string} what For the message, if it never comes true.
 * @param {() => unknown} condition
 */
export async function until(what, condition) {
  const end = Date.now() + patienceMs;
  while (!(await condition())) {
    assert.ok(Date.now() < end, `never came true: ${what}`);
    await pause(30);
  }
}

export class Student {
  workspace = mkdtempSync(join(tmpdir(), "labrun-browser-"));
  backend = "sim";
  url = "";
  /** @type {string[]} What the page has thrown, and what its content policy has stopped. */
  faults = [];
  /** @type {import("node:child_process").ChildProcess | null} */
  #server = null;

  /** @param {import("playwright-core").Page} page The tab at the front. */
  constructor(page) {
    this.page = this.#watched(page);
    this.run("init", ".", "--course", course);
  }

  /** @param {import("playwright-core").Page} page */
  #watched(page) {
    page.setDefaultTimeout(patienceMs);
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource")) {
        this.faults.push(message.text());
      }
    });
    return page;
  }

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {(student: Student) => Promise<void>} work
   */
  static async does(browser, work) {
    const context = await newProfile(browser);
    const student = new Student(await context.newPage());
    try {
      await work(student);
      assert.deepEqual(student.faults, []);
    } finally {
      await context.close();
      await student.stopServer();
      await rm(student.workspace, { recursive: true, maxRetries: 10 });
    }
  }

  /** @param {string[]} words After `labrun`, in a terminal in the workspace. */
  run(...words) {
    return execFileSync(program, words, { cwd: this.workspace, encoding: "utf8" });
  }

  async startServer(port = "0") {
    const server = spawn(program, ["serve", "--backend", this.backend, "--port", port], {
      cwd: this.workspace,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#server = server;
    for await (const line of createInterface(server.stdout)) {
      if (line.includes("http://")) {
        this.url = line.trim();
        return;
      }
    }
    throw new Error("labrun serve printed no address");
  }

  /** @param {NodeJS.Signals} signal */
  async stopServer(signal = "SIGTERM") {
    if (this.#server?.exitCode === null && this.#server.kill(signal)) {
      await once(this.#server, "exit");
    }
  }

  /** @param {string} view Such as "exercise/lab3/transpose". */
  async open(view) {
    if (!this.url) {
      await this.startServer();
    }
    await this.page.goto(`${this.url}#${view}`);
    if (view.startsWith("exercise/")) {
      await this.sees(".file .state", "saved");
    }
  }

  /** @param {string} view */
  async openTab(view) {
    await this.turnTo(this.#watched(await this.page.context().newPage()));
    await this.open(view);
    return this.page;
  }

  /** @param {import("playwright-core").Page} tab */
  async turnTo(tab) {
    this.page = tab;
    await tab.bringToFront();
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  /** @param {string} text Typed key by key, at the top of the file. */
  async typeAtTop(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.type(text);
  }

  /** Presses Ctrl+Enter, and waits until the Result is of what the editors hold. */
  async check() {
    await this.page.keyboard.press("Control+Enter");
    await this.sees(".outcome:has(.status:empty) .result:not(.stale) .verdict");
  }

  /** @param {string} folder All that its files hold, however deep. */
  textUnder(folder) {
    const root = join(this.workspace, folder);
    const read = (/** @type {string} */ name) => {
      try {
        return readFileSync(join(root, name), "utf8");
      } catch {
        return ""; // It is a folder, or has just been moved.
      }
    };
    return existsSync(root)
      ? readdirSync(root, { recursive: true, encoding: "utf8" }).map(read).join("\n")
      : "";
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} text
   */
  sees(selector, text = "") {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** @param {string} text In place of all that the editor holds. */
  async type(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.insertText(text);
  }

  /** @param {string} code Part of the line. */
  clickLine(code) {
    return this.page.locator(".cm-line", { hasText: code }).click({ position: { x: 4, y: 6 } });
  }

  /** @param {string} file */
  read(file) {
    return readFileSync(join(this.workspace, file), "utf8");
  }

  /**
   * Saves as many editors do, by renaming.
   * @param {string} file
   * @param {string | Buffer} text
   */
  saveOutside(file, text) {
    const path = join(this.workspace, file);
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  }

  /**
   * With no GPU here, repeats the last check in the history as if one had timed it.
   * @param {number} percent
   */
  pretendTimed(percent) {
    const history = ".labrun/history.jsonl";
    const attempt = JSON.parse(this.read(history).trim().split("\n").at(-1) ?? "");
    const speed = {
      baseline: "cublas",
      ms: 35 / percent,
      baseline_ms: 0.35,
      spread: 0,
      samples: 9,
    };
    const timed = { ...attempt, backend: "gpu", device: "NVIDIA H100 80GB HBM3", speed };
    appendFileSync(join(this.workspace, history), `${JSON.stringify(timed)}\n`);
  }
}
