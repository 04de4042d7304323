// A libFuzzer target: whatever the text, the parser returns or throws Unsupported.
#include <cstdint>

#include "ptx/parser.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    labrun::ptx::parse({reinterpret_cast<const char*>(data), size});
  } catch (const labrun::Unsupported&) {
    return 0;
  }
  return 0;
}
