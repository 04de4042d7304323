// Stands in for <chrono>, and for the sleeps of <thread>.
#pragma once

#include <labrun/type_traits.cuh>

namespace std {

template <long long numerator, long long denominator = 1>
struct ratio {
  static constexpr long long num = numerator;
  static constexpr long long den = denominator;
};
using nano = ratio<1, 1000000000>;
using micro = ratio<1, 1000000>;
using milli = ratio<1, 1000>;

namespace chrono {

template <class Count, class Unit = ratio<1>>
class duration {
 public:
  using rep = Count;
  using period = Unit;

  constexpr duration() = default;
  template <class Number, class = enable_if_t<is_arithmetic_v<Number>>>
  constexpr explicit duration(Number count) : count_(static_cast<Count>(count)) {}
  template <class OtherCount, class Other>
  constexpr duration(duration<OtherCount, Other> other)
      : count_(static_cast<Count>(1.0 * other.count() * Other::num * Unit::den /
                                  (Other::den * Unit::num))) {}

  constexpr Count count() const { return count_; }
  static constexpr duration zero() { return {}; }
  constexpr duration& operator+=(duration other) { return *this = *this + other; }
  constexpr duration operator+(duration other) const { return duration(count_ + other.count_); }
  constexpr duration operator-(duration other) const { return duration(count_ - other.count_); }
  constexpr bool operator<(duration other) const { return count_ < other.count_; }
  constexpr bool operator>(duration other) const { return count_ > other.count_; }
  constexpr bool operator<=(duration other) const { return count_ <= other.count_; }
  constexpr bool operator>=(duration other) const { return count_ >= other.count_; }

 private:
  Count count_ = 0;
};
using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;

template <class To, class From>
constexpr To duration_cast(From from) {
  return To(from);
}

template <class Clock, class Duration = nanoseconds>
struct time_point {
  nanoseconds since_start;

  constexpr nanoseconds time_since_epoch() const { return since_start; }
  constexpr nanoseconds operator-(time_point other) const {
    return since_start - other.since_start;
  }
  constexpr time_point operator+(nanoseconds later) const { return {since_start + later}; }
  constexpr bool operator<(time_point other) const { return since_start < other.since_start; }
  constexpr bool operator>(time_point other) const { return since_start > other.since_start; }
};

struct steady_clock {
  using duration = nanoseconds;
  using time_point = chrono::time_point<steady_clock>;
  static time_point now() { return {milliseconds(labrun_milliseconds())}; }
};
using high_resolution_clock = steady_clock;
using system_clock = steady_clock;

}  // namespace chrono

namespace this_thread {
template <class Duration>
void sleep_for(Duration) {}
inline void yield() {}
}  // namespace this_thread

}  // namespace std
