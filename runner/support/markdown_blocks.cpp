#include "support/markdown_blocks.h"

#include <cmark-gfm-extension_api.h>
#include <fmt/core.h>

#include <memory>
#include <utility>

// Its own header includes a file that conda-forge's package leaves out.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace labrun {
namespace {

std::vector<cmark_node*> children_of(cmark_node* node) {
  std::vector<cmark_node*> children;
  for (auto* child = cmark_node_first_child(node); child != nullptr;
       child = cmark_node_next(child)) {
    children.push_back(child);
  }
  return children;
}

void add_inline(MarkdownBlock& block, cmark_node* node, bool bold = false) {
  const auto add = [&](std::string_view text) {
    block.text += text;
    block.bold.resize(block.text.size(), bold);
  };
  const cmark_node_type type = cmark_node_get_type(node);
  const char* const mark = type == CMARK_NODE_CODE ? "`" : type == CMARK_NODE_EMPH ? "*" : "";
  const char* const literal = cmark_node_get_literal(node);
  add(mark);
  add(literal != nullptr ? literal : "");
  add(type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK ? " " : "");
  for (cmark_node* child : children_of(node)) {
    add_inline(block, child, bold || type == CMARK_NODE_STRONG);
  }
  add(mark);
  if (type == CMARK_NODE_LINK && !block.text.ends_with(cmark_node_get_url(node))) {
    add(fmt::format(" ({})", cmark_node_get_url(node)));
  }
}

MarkdownBlock leaf_block(cmark_node* node) {
  MarkdownBlock block{.line = static_cast<std::size_t>(cmark_node_get_start_line(node))};
  const std::string_view type = cmark_node_get_type_string(node);
  if (type == "table") {
    block.kind = MarkdownBlock::Kind::table;
    for (cmark_node* row : children_of(node)) {
      block.rows.emplace_back();
      for (cmark_node* cell : children_of(row)) {
        block.rows.back().push_back(leaf_block(cell).text);
      }
    }
    return block;
  }
  if (type == "heading") {
    block.kind = MarkdownBlock::Kind::heading;
  } else if (type == "code_block" || type == "html_block") {
    block.kind = MarkdownBlock::Kind::code;
  }
  add_inline(block, node);
  return block;
}

void add_blocks(std::vector<MarkdownBlock>& blocks, cmark_node* parent, std::string margin) {
  int number = cmark_node_get_list_start(parent);
  const std::size_t first = blocks.size();
  for (cmark_node* node : children_of(parent)) {
    const cmark_node_type type = cmark_node_get_type(node);
    const std::string lead = std::exchange(margin, std::string(margin.size(), ' '));
    if (type == CMARK_NODE_ITEM) {
      const bool is_numbered = cmark_node_get_list_type(parent) == CMARK_ORDERED_LIST;
      add_blocks(blocks, node, lead + (is_numbered ? fmt::format("{}. ", number++) : "- "));
    } else if (type == CMARK_NODE_LIST || type == CMARK_NODE_BLOCK_QUOTE) {
      add_blocks(blocks, node, lead + (type == CMARK_NODE_LIST ? "" : "> "));
    } else {
      blocks.emplace_back(leaf_block(node)).margin = lead;
    }
  }
  for (std::size_t index = first + 1; index < blocks.size(); ++index) {
    blocks[index].tight = blocks[index].tight || cmark_node_get_list_tight(parent) != 0;
  }
}

}  // namespace

std::vector<MarkdownBlock> markdown_blocks(std::string_view markdown) {
  static cmark_syntax_extension* const tables = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), tables);
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);
  std::vector<MarkdownBlock> blocks;
  add_blocks(blocks, document.get(), "");
  return blocks;
}

}  // namespace labrun
