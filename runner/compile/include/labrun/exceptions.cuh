// Device code has no exceptions, so `throw x` reaches NVRTC as `_THRO x`, and `try` as `_TR`.
#pragma once

extern "C" {
[[noreturn]] void labrun_throw(const char* what);
void labrun_count_tries(int change);
}

namespace labrun_prelude {

struct Thrower {
  template <class Thrown>
  static auto text_of(const Thrown& thrown, int) -> decltype(thrown.what()) {
    return thrown.what();
  }
  static const char* text_of(const char* thrown, int) { return thrown; }
  template <class Thrown>
  static const char* text_of(const Thrown&, long) {
    return "";
  }

  template <class Thrown>
  [[noreturn]] void operator=(const Thrown& thrown) const {
    labrun_throw(text_of(thrown, 0));
  }
};

struct TryBlock {
  TryBlock() { labrun_count_tries(1); }
  ~TryBlock() { labrun_count_tries(-1); }
};

}  // namespace labrun_prelude

#define _THRO ::labrun_prelude::Thrower{} =
#define _RETH labrun_throw("")
#define _TR                                           \
  if (::labrun_prelude::TryBlock labrun_try; false) { \
  } else
