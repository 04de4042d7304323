// What takes the place of code that labrun cannot compile. The number tells which it was.
#pragma once

#ifdef LABRUN_KERNELS_ONLY
// A file whose kernels can get here is never run, but the rest of them must still link.
[[noreturn]] inline void labrun_not_offered(const char*) {
  __trap();
}
#else
extern "C" [[noreturn]] void labrun_not_offered(const char* message);
#endif

namespace labrun_prelude {

template <int number>
[[noreturn]] void left_out(const char* message) {
  labrun_not_offered(message);
}

}  // namespace labrun_prelude
