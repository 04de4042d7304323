// The overloads of <cmath> for integers and mixed types, and min, max and swap. nvcc has these for
// the host, and a kernel gets them only with --expt-relaxed-constexpr.
#pragma once

#include <labrun/math.cuh>

// As in ceil(n / 256) and log2(n).
#define LABRUN_FOR_INTEGERS(name)          \
  template <class T>                       \
  labrun_prelude::IfInteger<T> name(T x) { \
    return name(static_cast<double>(x));   \
  }                                        \
  namespace std {                          \
  using ::name;                            \
  }
#define LABRUN_FOR_MIXED_TYPES(name)                             \
  template <class A, class B>                                    \
  labrun_prelude::IfMixed<A, B> name(A a, B b) {                 \
    return name(static_cast<double>(a), static_cast<double>(b)); \
  }                                                              \
  namespace std {                                                \
  using ::name;                                                  \
  }
LABRUN_FOR_INTEGERS(ceil)
LABRUN_FOR_INTEGERS(floor)
LABRUN_FOR_INTEGERS(round)
LABRUN_FOR_INTEGERS(trunc)
LABRUN_FOR_INTEGERS(fabs)
LABRUN_FOR_INTEGERS(sqrt)
LABRUN_FOR_INTEGERS(cbrt)
LABRUN_FOR_INTEGERS(exp)
LABRUN_FOR_INTEGERS(exp2)
LABRUN_FOR_INTEGERS(log)
LABRUN_FOR_INTEGERS(log2)
LABRUN_FOR_INTEGERS(log10)
LABRUN_FOR_INTEGERS(sin)
LABRUN_FOR_INTEGERS(cos)
LABRUN_FOR_INTEGERS(tan)
LABRUN_FOR_INTEGERS(tanh)
LABRUN_FOR_INTEGERS(acos)
LABRUN_FOR_INTEGERS(atan)
LABRUN_FOR_MIXED_TYPES(fmin)
LABRUN_FOR_MIXED_TYPES(fmax)
LABRUN_FOR_MIXED_TYPES(fmod)
LABRUN_FOR_MIXED_TYPES(atan2)
LABRUN_FOR_MIXED_TYPES(hypot)
#undef LABRUN_FOR_INTEGERS
#undef LABRUN_FOR_MIXED_TYPES

namespace std {

template <class T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T>
constexpr void swap(T& a, T& b) {
  T first = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(first);
}

}  // namespace std
