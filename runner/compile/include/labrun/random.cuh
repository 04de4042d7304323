// Stands in for <random>. But for mt19937_64, the engines give the standard's numbers. How a
// distribution uses them is left open by the standard, and differs from a host compiler's.
#pragma once

#include <labrun/containers.cuh>

namespace labrun_prelude {

template <unsigned multiplier>
class CongruentialEngine {
 public:
  using result_type = unsigned long;

  explicit CongruentialEngine(result_type first = 1) { seed(first); }
  void seed(result_type first) { state_ = first % modulus == 0 ? 1 : first % modulus; }
  result_type operator()() { return state_ = state_ * multiplier % modulus; }
  static constexpr result_type min() { return 1; }
  static constexpr result_type max() { return modulus - 1; }

 private:
  static constexpr result_type modulus = 2147483647;
  result_type state_;
};

// Above 0 and below 1.
template <class Engine>
double fraction(Engine& engine) {
  return (engine() - Engine::min() + 0.5) / (Engine::max() - Engine::min() + 1.0);
}

}  // namespace labrun_prelude

namespace std {

using minstd_rand = labrun_prelude::CongruentialEngine<48271>;
using minstd_rand0 = labrun_prelude::CongruentialEngine<16807>;
using default_random_engine = minstd_rand0;
using random_device = minstd_rand;

class mt19937 {
 public:
  using result_type = unsigned long;

  explicit mt19937(result_type first = 5489) { seed(first); }
  void seed(result_type first) {
    state_[0] = static_cast<unsigned>(first);
    for (unsigned i = 1; i < words; ++i) {
      state_[i] = 1812433253U * (state_[i - 1] ^ state_[i - 1] >> 30) + i;
    }
    next_ = 0;
  }

  result_type operator()() {
    const unsigned at = exchange(next_, (next_ + 1) % words);
    const unsigned joined = (state_[at] & 0x80000000U) | (state_[next_] & 0x7fffffffU);
    unsigned bits = state_[at] =
        state_[(at + 397) % words] ^ joined >> 1 ^ (joined & 1) * 0x9908b0dfU;
    bits ^= bits >> 11;
    bits ^= bits << 7 & 0x9d2c5680U;
    bits ^= bits << 15 & 0xefc60000U;
    return bits ^ bits >> 18;
  }
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT_MAX; }

 private:
  static constexpr unsigned words = 624;
  unsigned state_[words];
  unsigned next_;
};
using mt19937_64 = mt19937;

template <class T = double>
struct uniform_real_distribution {
  T low, high;

  constexpr uniform_real_distribution(T from = 0, T to = 1) : low(from), high(to) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    return T(low + (high - low) * labrun_prelude::fraction(engine));
  }
};

template <class T = int>
struct uniform_int_distribution {
  T low, high;

  constexpr uniform_int_distribution(T from = 0, T to = numeric_limits<T>::max())
      : low(from), high(to) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    return T(low + floor((1.0 + high - low) * labrun_prelude::fraction(engine)));
  }
};

template <class T = double>
struct normal_distribution {
  T mean, deviation;

  constexpr normal_distribution(T centre = 0, T spread = 1) : mean(centre), deviation(spread) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    return T(mean + deviation * normcdfinv(labrun_prelude::fraction(engine)));
  }
};

}  // namespace std
