// An option whose value is a whole number in a range.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"

namespace labrun {

// Empty if the option was not given. Throws an Error that gives the range.
std::optional<unsigned> whole_number_in(const Arguments& arguments, const std::string& name,
                                        unsigned least, unsigned most);

}  // namespace labrun
