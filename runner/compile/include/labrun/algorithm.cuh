// Stands in for <algorithm>, <numeric>, and the operations of <functional>.
#pragma once

#include <labrun/limits.cuh>
#include <labrun/type_traits.cuh>

namespace std {

#define LABRUN_OPERATION(name, operation)                     \
  template <class T = void>                                   \
  struct name {                                               \
    template <class A, class B>                               \
    constexpr auto operator()(const A& a, const B& b) const { \
      if constexpr (is_void_v<T>) {                           \
        return a operation b;                                 \
      } else {                                                \
        return T(a) operation T(b);                           \
      }                                                       \
    }                                                         \
  };
LABRUN_OPERATION(plus, +)
LABRUN_OPERATION(minus, -)
LABRUN_OPERATION(multiplies, *)
LABRUN_OPERATION(divides, /)
LABRUN_OPERATION(equal_to, ==)
LABRUN_OPERATION(less, <)
LABRUN_OPERATION(greater, >)
#undef LABRUN_OPERATION

template <class Range>
constexpr auto begin(Range& range) -> decltype(range.begin()) {
  return range.begin();
}
template <class Range>
constexpr auto end(Range& range) -> decltype(range.end()) {
  return range.end();
}
template <class Range>
constexpr auto size(const Range& range) -> decltype(range.size()) {
  return range.size();
}
template <class T, size_t length>
constexpr T* begin(T (&array)[length]) {
  return array;
}
template <class T, size_t length>
constexpr T* end(T (&array)[length]) {
  return array + length;
}
template <class T, size_t length>
constexpr size_t size(T (&)[length]) {
  return length;
}

template <class It, class Test>
constexpr It find_if(It first, It last, Test test) {
  while (first != last && !test(*first)) {
    ++first;
  }
  return first;
}
template <class It, class Value>
constexpr It find(It first, It last, const Value& value) {
  return std::find_if(first, last, [&](const auto& other) { return other == value; });
}
template <class It, class Test>
constexpr bool any_of(It first, It last, Test test) {
  return std::find_if(first, last, test) != last;
}
template <class It, class Test>
constexpr bool all_of(It first, It last, Test test) {
  return !std::any_of(first, last, [&](const auto& value) { return !test(value); });
}

template <class It, class Test>
constexpr ptrdiff_t count_if(It first, It last, Test test) {
  ptrdiff_t found = 0;
  for (; first != last; ++first) {
    found += test(*first) ? 1 : 0;
  }
  return found;
}

template <class It>
constexpr ptrdiff_t distance(It first, It last) {
  if constexpr (is_pointer_v<It>) {
    return last - first;
  } else {
    return std::count_if(first, last, [](const auto&) { return true; });
  }
}

template <class It, class Other>
constexpr bool equal(It first, It last, Other other) {
  return std::all_of(first, last, [&](const auto& value) { return value == *other++; });
}

template <class It, class Value, class Less = less<>>
constexpr It lower_bound(It first, It last, const Value& value, Less before = {}) {
  return std::find_if(first, last, [&](const auto& other) { return !before(other, value); });
}
template <class It, class Value, class Less = less<>>
constexpr It upper_bound(It first, It last, const Value& value, Less before = {}) {
  return std::find_if(first, last, [&](const auto& other) { return before(value, other); });
}

template <class A, class B>
constexpr common_type_t<A, B> gcd(A a, B b) {
  common_type_t<A, B> larger = a < 0 ? -a : a;
  for (common_type_t<A, B> smaller = b < 0 ? -b : b; smaller != 0;) {
    larger = exchange(smaller, larger % smaller);
  }
  return larger;
}
template <class A, class B>
constexpr common_type_t<A, B> lcm(A a, B b) {
  return a == 0 || b == 0 ? 0 : std::gcd(a / std::gcd(a, b) * b, 0);
}

template <class T, class Less = less<>>
constexpr T* min_element(T* first, T* last, Less before = {}) {
  T* least = first;
  for (; first != last; ++first) {
    least = before(*first, *least) ? first : least;
  }
  return least;
}

template <class T, class Less = less<>>
constexpr T* max_element(T* first, T* last, Less before = {}) {
  T* greatest = first;
  for (; first != last; ++first) {
    greatest = before(*greatest, *first) ? first : greatest;
  }
  return greatest;
}

template <class T>
constexpr T min(initializer_list<T> values) {
  return *min_element(values.begin(), values.end());
}

template <class T>
constexpr T max(initializer_list<T> values) {
  return *max_element(values.begin(), values.end());
}

template <class T, class Less>
constexpr const T& min(const T& a, const T& b, Less before) {
  return before(b, a) ? b : a;
}

template <class T, class Less>
constexpr const T& max(const T& a, const T& b, Less before) {
  return before(a, b) ? b : a;
}

template <class T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return value < low ? low : high < value ? high : value;
}

template <class In, class Out, class Function>
constexpr Out* transform(In* first, In* last, Out* out, Function function) {
  while (first != last) {
    *out++ = function(*first++);
  }
  return out;
}

template <class In, class Out>
constexpr Out* copy(In* first, In* last, Out* out) {
  while (first != last) {
    *out++ = *first++;
  }
  return out;
}

template <class In, class Count, class Out>
constexpr Out* copy_n(In* first, Count count, Out* out) {
  return std::copy(first, first + count, out);
}

template <class It, class Function>
constexpr Function for_each(It first, It last, Function function) {
  while (first != last) {
    function(*first++);
  }
  return function;
}

template <class T, class Function>
constexpr void generate(T* first, T* last, Function next) {
  while (first != last) {
    *first++ = next();
  }
}

template <class T, class Value>
constexpr void fill(T* first, T* last, const Value& value) {
  while (first != last) {
    *first++ = value;
  }
}

template <class T, class Count, class Value>
constexpr T* fill_n(T* first, Count count, const Value& value) {
  std::fill(first, first + count, value);
  return first + count;
}

template <class T, class Value>
constexpr void iota(T* first, T* last, Value value) {
  while (first != last) {
    *first++ = value++;
  }
}

template <class It, class Sum, class Function = plus<>>
constexpr Sum accumulate(It first, It last, Sum sum, Function add = {}) {
  while (first != last) {
    sum = add(sum, *first++);
  }
  return sum;
}

template <class In, class Out>
constexpr Out* partial_sum(In* first, In* last, Out* out) {
  remove_cv_t<In> sum{};
  while (first != last) {
    *out++ = sum += *first++;
  }
  return out;
}

template <class T>
constexpr void reverse(T* first, T* last) {
  while (last - first > 1) {
    std::swap(*first++, *--last);
  }
}

template <class T>
constexpr T* rotate(T* first, T* middle, T* last) {
  std::reverse(first, middle);
  std::reverse(middle, last);
  std::reverse(first, last);
  return first + (last - middle);
}

// Shell sort, which needs neither recursion nor memory.
template <class T, class Less = less<>>
constexpr void sort(T* first, T* last, Less before = {}) {
  for (ptrdiff_t gap = last - first; gap > 1;) {
    gap = gap / 3 + 1;
    for (ptrdiff_t i = gap; i < last - first; ++i) {
      for (ptrdiff_t j = i; j >= gap && before(first[j], first[j - gap]); j -= gap) {
        std::swap(first[j], first[j - gap]);
      }
    }
  }
}

}  // namespace std
