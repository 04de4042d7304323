#include "compile/rewrite.h"

#include <map>
#include <set>
#include <utility>

#include "compile/folded_constants.h"
#include "compile/outline.h"
#include "compile/tokens.h"
#include "support/saved_text.h"

namespace labrun {
namespace {

using Names = std::set<std::string_view>;

void blank(std::string& text, const Token& token) {
  labrun::blank(text, token.offset, token.end());
}

// Directives among the tokens stay, since an #if or a #define there also governs what follows.
void blank(std::string& text, const std::vector<Token>& tokens, std::size_t first,
           std::size_t last) {
  for (std::size_t i = first; i <= last; ++i) {
    if (tokens[i].in_directive == tokens[first].in_directive) {
      blank(text, tokens[i]);
    }
  }
}

bool starts_line_directive(const std::vector<Token>& tokens, std::size_t i, std::string_view text) {
  const std::string_view before = text.substr(0, tokens[i].offset);
  const std::size_t previous = before.find_last_not_of(" \t");
  return (tokens[i + 1].text == "line" || tokens[i + 1].kind == TokenKind::number) &&
         (previous == std::string_view::npos || before[previous] == '\n');
}

std::string without_line_directives(const std::string& original) {
  std::string text = original;
  const std::vector<Token> tokens = code_tokens(original);
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].text == "#" && starts_line_directive(tokens, i, original)) {
      const std::size_t line_end = original.find('\n', tokens[i].offset);
      for (std::size_t j = i; j < tokens.size() && tokens[j].offset < line_end; ++j) {
        blank(text, tokens[j]);
      }
    }
  }
  return text;
}

std::string without_exceptions(const std::string& original) {
  std::string text = original;
  const std::vector<Token> tokens = code_tokens(original);
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const std::string_view next = tokens[i + 1].text;
    if (token.text == "try" && next == "{") {
      // After a bracket it may stand for a whole function, where no statement can.
      text.replace(token.offset, token.text.size(),
                   i > 0 && tokens[i - 1].text == ")" ? "   " : "_TR");
    } else if (token.text == "throw" && !(next == "(" && tokens[i + 2].text == ")")) {
      text.replace(token.offset, token.text.size(), next == ";" ? "_RETH" : "_THRO");
    } else if (token.text == "catch" && next == "(") {
      const std::size_t body = closing_bracket(tokens, i + 1) + 1;
      const bool has_body = body < tokens.size() && tokens[body].text == "{";
      const std::size_t last = has_body ? closing_bracket(tokens, body) : tokens.size();
      if (last == tokens.size()) {
        break;
      }
      blank(text, tokens, i, last);
      i = last;
    }
  }
  return text;
}

// C's `(float2){x, y}` becomes `float2 {x, y}`.
std::string without_compound_literals(const std::string& original) {
  std::string text = original;
  const std::vector<Token> tokens = code_tokens(original);
  for (std::size_t i = 1; i + 3 < tokens.size(); ++i) {
    if (is_among(tokens[i - 1].text, {"=", "(", ",", "return", "?", "{", "+"}) &&
        tokens[i].text == "(" && tokens[i + 1].kind == TokenKind::name &&
        tokens[i + 2].text == ")" && tokens[i + 3].text == "{" &&
        (i < 3 || (tokens[i - 2].text != "operator" && tokens[i - 3].text != "operator"))) {
      blank(text, tokens[i]);
      blank(text, tokens[i + 2]);
    }
  }
  return text;
}

// Each is as long as what it replaces.
std::string with_names(const std::string& original,
                       const std::map<std::string_view, std::string_view>& replacements) {
  std::string text = original;
  const std::vector<Token> tokens = code_tokens(original);
  for (const Token& token : tokens) {
    if (const auto found = replacements.find(token.text); found != replacements.end()) {
      const bool is_static_already =
          token.text == "thread_local" &&
          ((&token != &tokens.front() && (&token - 1)->text == "static") ||
           (&token != &tokens.back() && (&token + 1)->text == "static"));
      text.replace(token.offset, token.text.size(), found->second);
      if (is_static_already) {
        blank(text, token);
      }
    }
  }
  return text;
}

// The toolkit's headers must not see the macros of nvcc and its host compiler, so the prelude has
// them under other names. Those that only NVRTC defines get a name that nothing does.
std::string with_macros_of_nvcc(const std::string& text) {
  return with_names(text, {{"__GNUC__", "_LGNUC__"},
                           {"__NVCC__", "_LNVCC__"},
                           {"__linux__", "_Llinux__"},
                           {"__unix__", "_Lunix__"},
                           {"__CUDACC_RTC__", "_LCUDACC_RTC__"},
                           {"__CUDACC_DEBUG__", "_LCUDACC_DEBUG__"},
                           {"typeof", "_Ltype"},
                           {"__typeof__", "_Ltype    "},
                           {"register", "        "},
                           {"thread_local", "static      "}});
}

bool may_serve_main_alone(const std::vector<Token>& tokens, const Declaration& function) {
  const bool is_member = tokens[function.name - 1].text == ":";
  return function.is_definition() && !is_member && tokens[function.name].text != "solve" &&
         !is_marked(tokens, function, "__global__") && !is_marked(tokens, function, "__device__");
}

Names reachable(Names names, const std::map<std::string_view, Names>& mentions) {
  std::vector<std::string_view> unvisited(names.begin(), names.end());
  while (!unvisited.empty()) {
    const auto function = mentions.find(unvisited.back());
    unvisited.pop_back();
    if (function == mentions.end()) {
      continue;
    }
    for (const std::string_view name : function->second) {
      if (names.insert(name).second) {
        unvisited.push_back(name);
      }
    }
  }
  return names;
}

// `needed` starts as the names that the headers mention.
std::string without_main(const std::string& original, Names needed) {
  const std::vector<Token> tokens = code_tokens(original);
  std::vector<Declaration> functions = outline_of(tokens);
  std::vector<bool> accounted_for(tokens.size());
  for (const Declaration& function : functions) {
    accounted_for[function.name] = true;
  }
  std::erase_if(functions, [&](const Declaration& f) { return !may_serve_main_alone(tokens, f); });

  std::map<std::string_view, Names> mentions;
  for (const Declaration& function : functions) {
    for (std::size_t i = function.body; i < function.last; ++i) {
      mentions[tokens[function.name].text].insert(tokens[i].text);
      accounted_for[i] = !tokens[i].in_directive;
    }
  }
  // A function that nothing seems to call is compiled, and so needs what it calls.
  const Names from_main = reachable({"main"}, mentions);
  for (const auto& [name, mentioned] : mentions) {
    if (!from_main.contains(name)) {
      needed.insert(name);
    }
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!accounted_for[i]) {
      needed.insert(tokens[i].text);
    }
  }
  needed.erase("main");
  needed = reachable(std::move(needed), mentions);

  std::string text = original;
  for (const Declaration& function : functions) {
    if (!needed.contains(tokens[function.name].text)) {
      blank(text, tokens, function.body, function.last);
      text[tokens[function.body].offset] = ';';
    }
  }
  return text;
}

std::string clean_text(const std::string& saved) {
  return without_line_directives(as_utf8(with_plain_lines(saved)));
}

std::vector<StudentFile> cleaned(const Source& source) {
  std::vector<StudentFile> files{{"", clean_text(source.text)}};
  for (const Header& header : source.headers) {
    files.push_back({header.name, clean_text(header.text)});
  }
  return files;
}

}  // namespace

std::vector<StudentFile> rewrite_for_nvrtc(const Source& source) {
  std::vector<StudentFile> files = cleaned(source);
  for (StudentFile& file : files) {
    file.text = with_macros_of_nvcc(without_compound_literals(without_exceptions(file.text)));
  }
  return with_constants_folded(files);
}

std::optional<std::vector<StudentFile>> rewrite_for_host(std::vector<StudentFile> files) {
  bool differs = false;
  for (StudentFile& file : files) {
    const std::string for_host = with_names(file.text, {{"__CUDA_ARCH__", "_LCUDA_ARCH__"}});
    differs = std::exchange(file.text, for_host) != for_host || differs;
  }
  return differs ? std::optional(std::move(files)) : std::nullopt;
}

std::vector<StudentFile> rewrite_for_nvcc(const Source& source) {
  std::vector<StudentFile> files = cleaned(source);
  Names in_headers;
  for (std::size_t i = 1; i < files.size(); ++i) {
    for (const Token& token : code_tokens(files[i].text)) {
      in_headers.insert(token.text);
    }
  }
  files[0].text = without_main(files[0].text, std::move(in_headers));
  return files;
}

}  // namespace labrun
