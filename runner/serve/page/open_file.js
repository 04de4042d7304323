// A file while it is being edited. The editor sees line feeds and no byte-order mark, and saving
// puts back what the file had.
import { inTurn } from "#lab/queue.js";
import { isRefusal, request } from "#lab/server.js";
import { TypedText } from "#lab/typed_text.js";
import { linesOf } from "#report/findings.js";

const byteOrderMark = "\uFEFF";

export class OpenFile extends TypedText {
  /** False unless it is UTF-8, since saving would then damage it. */
  isEditable = false;

  #query;
  #opening = "";
  #lineEnd = "\n";

  /**
   * @param {string} exercise
   * @param {string} name From the exercise's folder.
   */
  constructor(exercise, name) {
    super(
      exercise.replace(/[^/]*$/, () => name),
      `exercise/${exercise}`,
    );
    this.name = name;
    this.#query = { exercise, name };
  }

  get exists() {
    return this.saved.version !== "";
  }

  reload() {
    return inTurn(() => this.#read());
  }

  /**
   * @param {boolean} overConflict The student has seen the disk's text and chosen their own.
   * @returns {Promise<boolean>} False if there is a conflict, and nothing was written.
   */
  write(overConflict = false) {
    const seen = overConflict ? this.saved.version : null;
    return inTurn(async () => {
      const isSettled = async () =>
        !this.isEdited ||
        (this.hasConflict && seen !== this.saved.version) ||
        this.#unlessChanged(() => this.save((text, replaces) => this.#put(text, replaces)));
      // If the disk's change was only to the line ends, there is no conflict, and a second try works.
      if (!(await isSettled())) {
        await isSettled();
      }
      return !this.hasConflict;
    });
  }

  /** @returns {Promise<boolean>} False if the file has changed on disk, and was left. */
  async reset() {
    const headers = { "If-Match": this.saved.version };
    await this.setAside();
    return inTurn(() =>
      this.#unlessChanged(async () => {
        await request("reset", this.#query, { method: "POST", headers, body: "" });
        await this.#read();
      }),
    );
  }

  /** @param {() => Promise<void>} write */
  async #unlessChanged(write) {
    try {
      await write();
      return true;
    } catch (failure) {
      if (!isRefusal(failure, 412)) {
        throw failure;
      }
      await this.#read();
      return false;
    }
  }

  /**
   * @param {string} text
   * @param {string} replaces
   */
  async #put(text, replaces) {
    const response = await request(
      "file",
      { ...this.#query, ...(this.continuesOwnSave && { continues: "yes" }) },
      {
        method: "PUT",
        headers: { "If-Match": replaces },
        body: this.#opening + text.replaceAll("\n", this.#lineEnd),
      },
    );
    this.isEditable = true;
    return { text, version: response.headers.get("ETag") ?? "" };
  }

  /** A file that is not there reads as empty, with no version. */
  async #read() {
    const response = await request("file", this.#query).catch((failure) =>
      isRefusal(failure, 404) ? new Response() : Promise.reject(failure),
    );
    const bytes = new Uint8Array(await response.arrayBuffer());
    const saved = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    const again = new TextEncoder().encode(saved);
    this.#opening = saved.startsWith(byteOrderMark) ? byteOrderMark : "";
    this.#lineEnd = saved.match(/\r\n?|\n/)?.[0] ?? "\n";
    this.isEditable = !bytes.includes(0) && again.every((byte, index) => byte === bytes[index]);
    this.follow({ text: linesOf(saved).join("\n"), version: response.headers.get("ETag") ?? "" });
  }
}
