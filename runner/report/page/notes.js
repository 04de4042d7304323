// A student's notes: Markdown's headings and code, and all else as it was typed.
import { html } from "#report/dom.js";
import { Lexer } from "#report/third_party/marked.js";
import { withCode } from "#report/words.js";

/** @param {string} text */
export function notesOf(text) {
  return Lexer.lex(text)
    .filter((token) => token.type !== "space")
    .map((token) => {
      if (token.type === "heading") {
        return html("h5", {}, ...withCode(token.text));
      }
      return token.type === "code"
        ? html("pre", {}, token.text)
        : html("p", {}, ...withCode(token.raw.trimEnd()));
    });
}
