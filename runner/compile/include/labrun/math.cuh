// The constants of <cmath> and <cfloat>, and the std:: names of the functions that NVRTC has.
#pragma once

#include <labrun/solve_check.cuh>

#define INFINITY (1.0F / 0.0F)
// By its bits, since arithmetic can make the NaN that marks unwritten memory.
#define NAN (__builtin_bit_cast(float, 0x7fc00000))
#define HUGE_VAL (1.0 / 0.0)
#define HUGE_VALF INFINITY
#define FLT_MAX 3.40282346638528859812e+38F
#define FLT_MIN 1.17549435082228750797e-38F
#define FLT_EPSILON 1.1920928955078125e-7F
#define DBL_MAX 1.79769313486231570815e+308
#define DBL_MIN 2.22507385850720138309e-308
#define DBL_EPSILON 2.22044604925031308085e-16
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

namespace labrun_prelude {

// Has a `type` only where C++ does the arithmetic in double, and neither of NVRTC's overloads, for
// float and for double, is an exact match.
template <class Sum, bool exact>
struct Promoted {};
template <>
struct Promoted<double, false> {
  using type = double;
};

template <class T>
constexpr bool is_real() {
  return Same<T, float>::value || Same<T, double>::value;
}

template <class T>
using IfInteger = typename Promoted<decltype((T{} % 1) * 1.0), __is_class(T)>::type;

template <class A, class B>
using IfMixed =
    typename Promoted<decltype(A{} * 1.0 + B{}),
                      __is_class(A) || __is_class(B) || (is_real<A>() && Same<A, B>::value)>::type;

}  // namespace labrun_prelude

// As in pow(2, level).
template <class A, class B>
labrun_prelude::IfMixed<A, B> pow(A base, B exponent) {
  return pow(static_cast<double>(base), static_cast<double>(exponent));
}

namespace std {

using ::abs, ::fabs, ::fabsf, ::labs, ::llabs, ::copysign, ::signbit;
using ::acos, ::asin, ::atan, ::atan2, ::cos, ::cosf, ::sin, ::sinf, ::tan;
using ::acosf, ::asinf, ::atan2f, ::atanf, ::cbrtf, ::coshf, ::erff, ::exp2f, ::fmodf, ::log10f;
using ::acosh, ::asinh, ::atanh, ::fdim, ::ilogb, ::llrint, ::llround, ::logb, ::lrint, ::scalbn;
using ::cbrt, ::hypot, ::pow, ::powf, ::sqrt, ::sqrtf, ::fma, ::fmaf, ::fmod, ::remainder;
using ::ceil, ::ceilf, ::floor, ::floorf, ::lround, ::nearbyint, ::rint, ::round, ::roundf, ::trunc;
using ::copysignf, ::expm1f, ::hypotf, ::log1pf, ::rintf, ::sinhf, ::tanf, ::truncf;
using ::cosh, ::sinh, ::tanh, ::tanhf, ::erf, ::erfc, ::lgamma, ::tgamma;
using ::exp, ::exp2, ::expf, ::expm1, ::log, ::log10, ::log1p, ::log2, ::log2f, ::logf;
using ::fmax, ::fmaxf, ::fmin, ::fminf, ::frexp, ::ldexp, ::modf, ::nextafter;
using ::isfinite, ::isinf, ::isnan;

}  // namespace std
