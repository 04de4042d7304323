// The source's names for those that the PTX has.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

std::string demangled(std::string_view mangled);

// Without namespaces, template arguments and parameters.
std::string bare_name(std::string_view mangled);

}  // namespace labrun
