// Reads Markdown, with GitHub's tables, into a flat list of blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

struct MarkdownBlock {
  enum class Kind : std::uint8_t { paragraph, heading, code, table };

  Kind kind = Kind::paragraph;
  std::size_t line = 0;    // Of a heading, counted from 1.
  std::string margin;      // Goes before its first line: "- ", "2. ", "> " or an item's indent.
  bool tight = false;      // It is in a list with no empty lines, and is not the list's first.
  std::string text;        // `Code` and *emphasis* keep their marks.
  std::vector<bool> bold;  // For each byte of a paragraph's text.
  std::vector<std::vector<std::string>> rows;  // Of a table, with the header first.
};

std::vector<MarkdownBlock> markdown_blocks(std::string_view markdown);

}  // namespace labrun
