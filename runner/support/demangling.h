// Turns a C++ symbol back into the name that its source gave it.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

// A name that is not mangled comes back as it is.
std::string demangled(std::string_view mangled);

}  // namespace labrun
