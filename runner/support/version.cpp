#include "support/version.h"

namespace labrun {

std::string_view labrun_version() {
  return LABRUN_VERSION;
}

}  // namespace labrun
