#include "compile/source_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compile/tokens.h"

namespace labrun {
namespace {

struct Lookalike {
  std::string_view character;
  std::string_view name;
  std::string_view remedy;
};

constexpr std::string_view use_space = "Replace it with an ordinary space";
constexpr std::string_view use_minus = "Replace it with the keyboard's minus sign, -";
constexpr std::array lookalikes{
    Lookalike{"\u00a0", "a no-break space", use_space},
    Lookalike{"\u202f", "a narrow no-break space", use_space},
    Lookalike{"\u2002", "a typographic space", use_space},
    Lookalike{"\u2003", "a typographic space", use_space},
    Lookalike{"\u2009", "a typographic space", use_space},
    Lookalike{"\u3000", "a full-width space", use_space},
    Lookalike{"\u200b", "an invisible zero-width space", "Delete it"},
    Lookalike{"\ufeff", "an invisible byte-order mark", "Delete it"},
    Lookalike{"\u2018", "a curly quote", "Replace it with a straight one, '"},
    Lookalike{"\u2019", "a curly quote", "Replace it with a straight one, '"},
    Lookalike{"\u201c", "a curly quote", "Replace it with a straight one, \""},
    Lookalike{"\u201d", "a curly quote", "Replace it with a straight one, \""},
    Lookalike{"\u2013", "a typographic dash", use_minus},
    Lookalike{"\u2014", "a typographic dash", use_minus},
    Lookalike{"\u2212", "a typographic minus sign", use_minus},
    Lookalike{"\u00d7", "a multiplication sign", "Replace it with *"},
    Lookalike{"\u2217", "a typographic asterisk", "Replace it with *"},
    Lookalike{"\uff1b", "a full-width semicolon", "Replace it with ;"},
    Lookalike{"\uff0c", "a full-width comma", "Replace it with ,"},
    Lookalike{"\uff08", "a full-width bracket", "Replace it with ("},
    Lookalike{"\uff09", "a full-width bracket", "Replace it with )"},
};

bool continues_a_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

}  // namespace

SourceLine StudentFile::place_of(std::size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const std::string_view on_line = before.substr(before.rfind('\n') + 1);
  const auto characters =
      std::ssize(on_line) - std::ranges::count_if(on_line, continues_a_character);
  return {static_cast<int>(std::ranges::count(before, '\n')) + 1, static_cast<int>(characters) + 1,
          name};
}

std::size_t StudentFile::offset_of(int line, std::size_t byte) const {
  std::size_t start = 0;
  for (int passed = 1; passed < line && start < text.size(); ++passed) {
    start = std::min(text.find('\n', start), text.size() - 1) + 1;
  }
  return std::min({start + byte, text.find('\n', start), text.size()});
}

void blank(std::string& text, std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) {
    text[i] = text[i] == '\n' ? '\n' : ' ';
  }
}

std::string with_plain_lines(std::string_view saved) {
  constexpr std::string_view byte_order_mark = "\ufeff";
  while (saved.starts_with(byte_order_mark)) {
    saved.remove_prefix(byte_order_mark.size());
  }
  std::string text;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (saved.substr(i, 2) != "\r\n") {
      text += saved[i] == '\r' ? '\n' : saved[i];
    }
  }
  return text;
}

std::optional<std::string> encoding_fault(std::string_view saved) {
  const std::size_t zero = saved.find('\0');
  const bool alternates =
      zero < 2 && zero + 2 < saved.size() && saved[zero + 1] != 0 && saved[zero + 2] == 0;
  if (saved.starts_with("\xff\xfe") || saved.starts_with("\xfe\xff") || alternates) {
    return "This file is saved as UTF-16, which CUDA's compiler cannot read. Save it again with "
           "the encoding UTF-8.";
  }
  if (zero != std::string_view::npos) {
    return "This file holds NUL characters, so it is not plain text: it may be a compiled program, "
           "an archive or a word processor's document. Save the code as plain text in UTF-8.";
  }
  return std::nullopt;
}

std::optional<Finding> pasted_character(const StudentFile& file, int line) {
  const std::size_t start = file.offset_of(line);
  const std::size_t end = file.offset_of(line + 1);
  for (const Token& token : code_tokens(file.text)) {
    if (token.kind != TokenKind::symbol || token.offset < start || token.offset >= end) {
      continue;
    }
    for (const Lookalike& lookalike : lookalikes) {
      if (std::string_view(file.text).substr(token.offset).starts_with(lookalike.character)) {
        return Finding{
            FindingKind::compile_error,
            fmt::format("There is {} here, which often comes with code pasted from a "
                        "web page, a PDF or a chat. {}, here and wherever else it occurs.",
                        lookalike.name, lookalike.remedy),
            file.place_of(token.offset)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace labrun
