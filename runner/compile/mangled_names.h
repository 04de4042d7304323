// The source's names for those that the PTX has.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

// Without namespaces, template arguments and parameters.
std::string bare_name(std::string_view mangled);

}  // namespace labrun
