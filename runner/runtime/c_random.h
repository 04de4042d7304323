// The numbers that rand gives a program on Linux, with a state of their own.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

namespace labrun::runtime {

class CRandom {
 public:
  CRandom() { initstate_r(1, state_.data(), state_.size(), &generator_); }
  CRandom(const CRandom&) = delete;
  CRandom& operator=(const CRandom&) = delete;

  void seed(unsigned first) { srandom_r(first, &generator_); }

  std::uint32_t next() {
    std::int32_t number = 0;
    random_r(&generator_, &number);
    return static_cast<std::uint32_t>(number);
  }

 private:
  alignas(std::int32_t) std::array<char, 128> state_{};
  random_data generator_{};
};

}  // namespace labrun::runtime
