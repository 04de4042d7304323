// The pieces that messages are made of: figures, counts, lists, and the name that was meant.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// About three digits and no exponent: "0.125", "57.9", "8192".
std::string figure(double value);

// "1 case", "9 cases".
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// "a, b or c".
std::string listed(const std::vector<std::string>& words, std::string_view conjunction);

// With a capital and a full stop, if it lacks them.
std::string as_sentence(std::string text);

// "cuBLAS" for Timing::baseline "cublas".
std::string_view baseline_in_words(std::string_view baseline);

// The name that `typed` is most likely a slip for, or nothing if none is near. A name with a
// slash is also near to its last part.
std::string nearest(std::string_view typed, const std::vector<std::string>& names);

// " Did you mean 'x'?", or else `otherwise`.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names,
                       std::string_view otherwise = "");

}  // namespace labrun
