// A lesson's Markdown as elements. HTML in it is shown as text, and nothing is fetched.
import { html } from "#report/dom.js";
import { Lexer } from "#report/third_party/marked.js";

/**
 * @param {import("marked").Token[] | undefined} tokens
 * @returns {(Node | string)[]}
 */
function nodesOf(tokens = []) {
  return /** @type {import("marked").MarkedToken[]} */ (tokens).flatMap(nodeOf);
}

/** @param {string} text The style sheet fits its longest line in, as far as it stays readable. */
export function diagram(text) {
  const columns = text.split("\n").reduce((most, line) => Math.max(most, line.length), 1);
  return html("pre", { tabindex: 0, style: `--columns: ${columns}` }, text);
}

/** @param {import("marked").Tokens.Table} table */
function tableOf({ header, rows }) {
  /**
   * @param {"th" | "td"} tag
   * @param {import("marked").Tokens.TableCell[]} cells
   */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, ...nodesOf(cell.tokens))));
  return html("table", {}, row("th", header), ...rows.map((cells) => row("td", cells)));
}

/**
 * @param {import("marked").MarkedToken} token
 * @returns {Node | string | (Node | string)[]}
 */
function nodeOf(token) {
  switch (token.type) {
    case "heading":
      return html(token.depth === 1 ? "h2" : "h3", {}, ...nodesOf(token.tokens));
    case "paragraph":
      return html("p", {}, ...nodesOf(token.tokens));
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return html(token.type, {}, ...nodesOf(token.tokens));
    case "list":
      return token.ordered
        ? html("ol", { start: token.start }, ...nodesOf(token.items))
        : html("ul", {}, ...nodesOf(token.items));
    case "list_item":
      return html("li", {}, ...nodesOf(token.tokens));
    case "code":
      return diagram(token.text);
    case "codespan":
      return html("code", {}, token.text);
    case "table":
      return tableOf(token);
    case "link":
      return /^https?:\/\//.test(token.href)
        ? html("a", { href: token.href, target: "_blank" }, ...nodesOf(token.tokens))
        : nodesOf(token.tokens);
    case "text":
      return token.tokens ? nodesOf(token.tokens) : token.text;
    case "escape":
    case "image":
      return token.text;
    case "br":
    case "hr":
      return html(token.type);
    case "def":
      return [];
    default:
      return token.raw;
  }
}

/** @param {string} text */
export function markdown(text) {
  return html("div", { class: "prose" }, ...nodesOf(Lexer.lex(text)));
}
