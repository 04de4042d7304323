#include "cli/whole_number.h"

#include <fmt/core.h>

#include <charconv>

#include "support/error.h"

namespace labrun {

std::optional<unsigned> whole_number_in(const Arguments& arguments, const std::string& name,
                                        unsigned least, unsigned most) {
  const std::optional<std::string> typed = arguments.value(name);
  if (!typed) {
    return std::nullopt;
  }
  unsigned number = 0;
  const char* const end = typed->data() + typed->size();
  if (const auto read = std::from_chars(typed->data(), end, number);
      read.ec != std::errc() || read.ptr != end || number < least || number > most) {
    throw Error(
        fmt::format("{} takes a number from {} to {}, not '{}'.", name, least, most, *typed));
  }
  return number;
}

}  // namespace labrun
