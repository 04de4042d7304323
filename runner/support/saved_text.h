// Text that Windows saved as "Unicode", which is UTF-16 behind a byte-order mark.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

// Such text as UTF-8. Any other bytes, and damaged UTF-16, come back as they are.
std::string without_utf16(std::string_view saved);

}  // namespace labrun
