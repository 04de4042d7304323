// What labrun offers a file without an #include.
#include <cuda_runtime.h>

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <utility>

// Calls a `solve` of any signature with a list of values.
namespace labrun_export {

struct Value {
  void* pointer;  // A buffer, or the bytes of a struct.
  double number;
};

template <class Parameter>
Parameter as(const Value& value) {
  if constexpr (std::is_pointer_v<Parameter>) {
    return static_cast<Parameter>(value.pointer);
  } else if constexpr (std::is_enum_v<Parameter>) {
    return static_cast<Parameter>(static_cast<long long>(value.number));
  } else if constexpr (std::is_arithmetic_v<Parameter>) {
    return static_cast<Parameter>(value.number);
  } else if constexpr (std::is_constructible_v<Parameter, double>) {  // A 16-bit float may be one.
    return value.pointer ? *static_cast<const Parameter*>(value.pointer) : Parameter(value.number);
  } else {
    return *static_cast<const Parameter*>(value.pointer);
  }
}

template <class Result, class... Parameters, size_t... indices>
void call(Result (*function)(Parameters...), const Value* values, std::index_sequence<indices...>) {
  function(as<Parameters>(values[indices])...);
}

template <class Result, class... Parameters>
void call(Result (*function)(Parameters...), const Value* values) {
  call(function, values, std::index_sequence_for<Parameters...>());
}

}  // namespace labrun_export
