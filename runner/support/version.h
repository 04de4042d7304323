// Which release of labrun this is.
#pragma once

#include <string_view>

namespace labrun {

std::string_view labrun_version();

}  // namespace labrun
