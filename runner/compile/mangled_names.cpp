#include "compile/mangled_names.h"

#include "compile/scanning.h"
#include "support/demangling.h"

namespace labrun {
namespace {

// NVRTC mangles some templates in a way of its own. Their name still comes first.
std::string leading_name(std::string_view mangled) {
  std::string_view name = mangled;
  const bool is_nested = mangled.starts_with("_ZN");
  std::size_t at = mangled.find_first_of("123456789");
  while (at < mangled.size() && scanning::number_in(mangled.substr(at)) > 0) {
    const auto length = static_cast<std::size_t>(scanning::number_in(mangled.substr(at)));
    at = std::min(mangled.find_first_not_of("0123456789", at), mangled.size());
    name = mangled.substr(at, length);
    at = is_nested ? at + length : mangled.size();
  }
  return std::string(name);
}

}  // namespace

std::string bare_name(std::string_view mangled) {
  constexpr std::string_view anonymous = "(anonymous namespace)";
  const std::string whole = demangled(mangled);
  if (whole.starts_with("_Z")) {
    return leading_name(whole);
  }
  std::string name;
  int open_angles = 0;
  for (std::string_view rest = whole; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with(anonymous)) {
      rest.remove_prefix(anonymous.size());
    }
    if (name == "operator" && rest.find_first_of("(<>=+-*/%[!&|^~ ") == 0) {
      break;
    }
    if (rest[0] == '<' || rest[0] == '>') {
      open_angles += rest[0] == '<' ? 1 : -1;
    } else if (open_angles == 0 && rest[0] == '(') {
      break;
    } else if (open_angles == 0) {
      name += rest[0];
      name.erase(0, rest[0] == ':' || rest[0] == ' ' ? name.size() : 0);
    }
  }
  return name;
}

}  // namespace labrun
