#include "compile/warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "compile/library_names.h"
#include "compile/scanning.h"

namespace labrun {
namespace {

constexpr int missing_return = 940;

struct Warning {
  int number;
  std::string_view advice;  // {} is the name that the compiler quotes.
};

constexpr std::array useful{
    Warning{
        missing_return,
        "`{}` can reach its end with no `return`, and its caller then gets a meaningless value. "
        "Return a value on every path."},
    Warning{117, "This `return` gives no value, but `{}` must return one."},
    Warning{549, "`{}` is used here before it has a value. Give it one where it is declared."},
    Warning{187, "This condition assigns with =. To compare, write ==."},
    Warning{39, "This divides by zero."},
    Warning{179, "The right side of this % is zero."},
    Warning{186,
            "An unsigned number is never below 0, so this comparison always gives the same answer. "
            "Use an int."},
    Warning{63,
            "This shifts by at least as many bits as the type has. Use a wider type, as in 1ULL."},
    Warning{1056, "This returns the address of a local variable, which ends with the function."},
};

// The `return` may be in a catch block, which NVRTC does not see.
bool has_try_block(const OutlinedFile& file, std::size_t token) {
  const Declaration* function = file.declaration_around(token);
  return function != nullptr && any_among(file.tokens, function->body, token, {"_TR"});
}

// The C++ library's names need no advice: without their header, they do not compile here either.
void add_missing_includes(const Outlines& outlines, std::vector<Finding>& advice) {
  std::set<std::string_view> seen;
  for (const OutlinedFile& file : outlines.files) {
    for (std::size_t token = 0; token < file.tokens.size(); ++token) {
      const std::string_view name = file.text_at(token);
      if (file.tokens[token].in_directive || !is_common_name(name) || !is_c_name(name) ||
          !seen.insert(name).second) {
        continue;
      }
      const std::optional<std::string_view> header = header_to_include_for(name, outlines.texts());
      if (header && header->starts_with('c') && seen.insert(*header).second) {
        advice.push_back({FindingKind::warning,
                          fmt::format("labrun knows `{}` with no header, but nvcc does not. Add "
                                      "#include <{}> at the top.",
                                      name, *header),
                          file.place_of(token)});
      }
    }
  }
}

}  // namespace

std::vector<Finding> advice_from(std::string_view log, const Outlines& outlines) {
  std::vector<Finding> advice;
  for (const LoggedError& warning : warnings_in(log)) {
    const auto* known = std::ranges::find(useful, warning.number, &Warning::number);
    const OutlinedFile* file = outlines.at(warning.places[0].path);
    if (known == useful.end() || file == nullptr) {
      continue;
    }
    const std::size_t token = file->token_at(warning.places[0].line, warning.caret.value_or(0));
    // In a template, a comparison or a shift is often pointless for only some of its arguments.
    const bool depends_on_arguments = warning.places.size() > 1 && warning.number != 549;
    if (token == file->tokens.size() || depends_on_arguments ||
        (warning.number == missing_return && has_try_block(*file, token))) {
      continue;
    }
    std::string_view name = scanning::between(warning.text, "\"", "\"");
    name = name.substr(0, name.find_first_of("(<"));
    const SourceLine where = file->place_of(token);
    if (std::ranges::count(advice, where, &Finding::where) == 0) {
      advice.push_back(
          {FindingKind::warning, fmt::format(fmt::runtime(known->advice), name), where});
    }
  }
  add_missing_includes(outlines, advice);
  return advice;
}

}  // namespace labrun
