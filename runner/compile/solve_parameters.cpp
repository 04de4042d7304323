#include "compile/solve_parameters.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <span>

#include "compile/outline.h"
#include "compile/source_text.h"
#include "support/error.h"

namespace labrun {
namespace {

std::optional<ElementType> type_spelt(const std::string& words) {
  using enum ElementType;
  static const std::map<std::string, ElementType> other_spellings{
      {"half", float16},
      {"nv_bfloat16", bfloat16},
      {"char", int8},
      {"int8_t", int8},
      {"uint8_t", uint8},
      {"int32_t", int32},
      {"signed int", int32},
      {"unsigned", uint32},
      {"uint", uint32},
      {"uint32_t", uint32},
      {"long", int64},
      {"long int", int64},
      {"long long int", int64},
      {"int64_t", int64},
      {"ptrdiff_t", int64},
      {"size_t", uint64},
      {"uint64_t", uint64},
      {"unsigned long", uint64},
      {"unsigned long int", uint64},
      {"unsigned long long int", uint64}};
  const auto found = other_spellings.find(words);
  return found == other_spellings.end() ? element_type_named(words) : found->second;
}

// Empty if it is not a named number, or a named pointer to numbers.
std::optional<Parameter> parameter_in(std::span<const Token> tokens) {
  static const std::set<std::string_view> ignored{
      "volatile", "__restrict__", "__restrict", "std", ":", "]"};
  Parameter parameter;
  std::string type;
  for (const Token& token : tokens) {
    if (token.text == "=") {
      break;
    }
    if (token.text == "const") {
      parameter.is_const |= !parameter.is_pointer;
    } else if ((token.text == "*" || token.text == "[") && !parameter.is_pointer) {
      parameter.is_pointer = true;
    } else if (!ignored.contains(token.text) && token.kind != TokenKind::number) {
      type += (type.empty() ? "" : " ") + parameter.name;
      parameter.name = token.text;
    }
  }
  const std::optional<ElementType> known = type_spelt(type);
  if (!known || type_spelt(type + " " + parameter.name)) {
    return std::nullopt;
  }
  parameter.type = *known;
  return parameter;
}

std::vector<Parameter> parameters_after(const StudentFile& file, const std::vector<Token>& tokens,
                                        std::size_t open) {
  std::vector<Parameter> parameters;
  const std::size_t close = closing_bracket(tokens, open);
  for (std::size_t first = open + 1, end = first; first < close; first = ++end) {
    while (end < close && tokens[end].text != ",") {
      ++end;
    }
    const std::optional<Parameter> parameter =
        parameter_in(std::span(tokens).subspan(first, end - first));
    if (!parameter) {
      const std::size_t start = tokens[first].offset;
      throw Error(fmt::format(
          "{}:{}: labrun cannot pass `{}` to solve. Each parameter needs a name, and is a number "
          "or a pointer to numbers: float, double, __half, __nv_bfloat16, or a char, int or long "
          "long, signed or not. Write the type out, with no macro or typedef. For a type such as "
          "float4, take a float* and cast it inside solve.",
          file.name, file.place_of(start).line,
          file.text.substr(start, tokens[end - 1].end() - start)));
    }
    parameters.push_back(*parameter);
  }
  return parameters;
}

}  // namespace

std::vector<Parameter> parameters_of_solve(const Source& source) {
  std::vector<StudentFile> files{{source.path.string(), with_plain_lines(source.text)}};
  for (const Header& header : source.headers) {
    files.push_back({header.name, with_plain_lines(header.text)});
  }
  for (const StudentFile& file : files) {
    const std::vector<Token> tokens = code_tokens(file.text);
    for (const Declaration& function : outline_of(tokens)) {
      if (function.is_definition() && tokens[function.name].text == "solve") {
        return parameters_after(file, tokens, function.name + 1);
      }
    }
  }
  throw Error(fmt::format(
      "{} has no function `solve`, which is what labrun calls. Add one that takes your buffers and "
      "sizes, as in `void solve(const float* in, float* out, int n)`, and launch your kernel from "
      "it. Its pointers are already in the GPU's memory, so it needs no cudaMalloc or cudaMemcpy.",
      source.path.string()));
}

}  // namespace labrun
