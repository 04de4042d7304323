#include "support/demangling.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace labrun {

std::string demangled(std::string_view mangled) {
  const std::unique_ptr<char, void (*)(void*)> text(
      mangled.starts_with("_Z")
          ? abi::__cxa_demangle(std::string(mangled).c_str(), nullptr, nullptr, nullptr)
          : nullptr,
      std::free);
  return std::string(text ? text.get() : mangled);
}

}  // namespace labrun
