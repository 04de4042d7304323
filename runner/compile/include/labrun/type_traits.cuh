// Stands in for <type_traits> and <utility>.
#pragma once

namespace std {

template <class T, T constant>
struct integral_constant {
  static constexpr T value = constant;
  using value_type = T;
  using type = integral_constant;
  constexpr operator T() const { return constant; }
  constexpr T operator()() const { return constant; }
};
template <bool constant>
using bool_constant = integral_constant<bool, constant>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...>
using void_t = void;

template <class T>
struct type_identity {
  using type = T;
};
template <bool, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> : type_identity<T> {};
template <bool condition, class T = void>
using enable_if_t = typename enable_if<condition, T>::type;

template <bool, class Then, class Else>
struct conditional : type_identity<Then> {};
template <class Then, class Else>
struct conditional<false, Then, Else> : type_identity<Else> {};
template <bool condition, class Then, class Else>
using conditional_t = typename conditional<condition, Then, Else>::type;

#define LABRUN_REMOVES(name, pattern)         \
  template <class T>                          \
  struct name : type_identity<T> {};          \
  template <class T>                          \
  struct name<pattern> : type_identity<T> {}; \
  template <class T>                          \
  using name##_t = typename name<T>::type;
LABRUN_REMOVES(remove_const, const T)
LABRUN_REMOVES(remove_volatile, volatile T)
LABRUN_REMOVES(remove_pointer, T*)
LABRUN_REMOVES(remove_reference, T&)
LABRUN_REMOVES(remove_extent, T[])
#undef LABRUN_REMOVES
template <class T, size_t count>
struct remove_extent<T[count]> : type_identity<T> {};
template <class T>
struct remove_reference<T&&> : type_identity<T> {};
template <class T>
struct remove_cv : remove_const<remove_volatile_t<T>> {};
template <class T>
using remove_cv_t = typename remove_cv<T>::type;
template <class T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <class T>
T&& declval();
template <class T>
struct decay : type_identity<decltype(labrun_prelude::by_value(declval<T>()))> {};
template <class T>
using decay_t = typename decay<T>::type;
template <class A, class B>
using common_type_t = decay_t<decltype(true ? declval<A>() : declval<B>())>;

template <class A, class B>
constexpr bool is_same_v = labrun_prelude::Same<A, B>::value;
template <class A, class B>
struct is_same : bool_constant<is_same_v<A, B>> {};
template <class T, class... Choices>
constexpr bool labrun_is_among = (is_same_v<remove_cv_t<T>, Choices> || ...);

#define LABRUN_TRAIT(name, ...)            \
  template <class T>                       \
  constexpr bool name##_v = (__VA_ARGS__); \
  template <class T>                       \
  struct name : bool_constant<name##_v<T>> {};
LABRUN_TRAIT(is_floating_point, labrun_is_among<T, float, double, long double>)
LABRUN_TRAIT(is_unsigned,
             labrun_is_among<T, bool, uint8_t, uint16_t, uint32_t, ulong, unsigned long long>)
LABRUN_TRAIT(is_signed,
             labrun_is_among<T, char, int8_t, short, int, long, long long, float, double>)
LABRUN_TRAIT(is_arithmetic, is_signed_v<T> || is_unsigned_v<T>)
LABRUN_TRAIT(is_integral, is_arithmetic_v<T> && !is_floating_point_v<T>)
LABRUN_TRAIT(is_void, labrun_is_among<T, void>)
LABRUN_TRAIT(is_const, !is_same_v<T, remove_const_t<T>>)
LABRUN_TRAIT(is_pointer, !is_same_v<remove_cv_t<T>, remove_pointer_t<remove_cv_t<T>>>)
LABRUN_TRAIT(is_array, !is_same_v<T, remove_extent_t<T>>)
LABRUN_TRAIT(is_reference, !is_same_v<T, remove_reference_t<T>>)
LABRUN_TRAIT(is_trivial, __is_trivial(T))
LABRUN_TRAIT(is_standard_layout, __is_standard_layout(T))
LABRUN_TRAIT(is_enum, __is_enum(T))
LABRUN_TRAIT(is_class, __is_class(T))
LABRUN_TRAIT(is_trivially_copyable, __is_trivially_copyable(T))
#undef LABRUN_TRAIT

template <class From, class To>
constexpr bool is_convertible_v = __is_convertible_to(From, To);
template <class From, class To>
struct is_convertible : bool_constant<is_convertible_v<From, To>> {};
template <class Base, class Derived>
constexpr bool is_base_of_v = __is_base_of(Base, Derived);
template <class Base, class Derived>
struct is_base_of : bool_constant<is_base_of_v<Base, Derived>> {};
template <class Enum>
using underlying_type_t = __underlying_type(Enum);
template <class Function, class... Arguments>
using invoke_result_t = decltype(declval<Function>()(declval<Arguments>()...));

template <class First, class Second>
struct pair {
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  constexpr pair() : first(), second() {}
  constexpr pair(const First& a, const Second& b) : first(a), second(b) {}
  template <class A, class B,
            class = enable_if_t<is_convertible_v<A, First> && is_convertible_v<B, Second>>>
  constexpr pair(A&& a, B&& b) : first(forward<A>(a)), second(forward<B>(b)) {}
  template <class A, class B>
  constexpr pair(const pair<A, B>& other) : first(other.first), second(other.second) {}

  constexpr bool operator==(const pair& other) const {
    return first == other.first && second == other.second;
  }
  constexpr bool operator!=(const pair& other) const { return !(*this == other); }
  constexpr bool operator<(const pair& other) const {
    return first < other.first || (!(other.first < first) && second < other.second);
  }
};
template <class First, class Second>
pair(First, Second) -> pair<First, Second>;

template <class First, class Second>
constexpr pair<First, Second> make_pair(First first, Second second) {
  return {first, second};
}

template <class T, class Value>
constexpr T exchange(T& object, Value&& value) {
  T old = move(object);
  object = forward<Value>(value);
  return old;
}

template <class T, T... values>
struct integer_sequence {
  static constexpr size_t size() { return sizeof...(values); }
};
template <size_t... values>
using index_sequence = integer_sequence<size_t, values...>;
template <class T, size_t count, T... values>
struct labrun_count_to : labrun_count_to<T, count - 1, T(count - 1), values...> {};
template <class T, T... values>
struct labrun_count_to<T, 0, values...> : type_identity<integer_sequence<T, values...>> {};
template <class T, T count>
using make_integer_sequence = typename labrun_count_to<T, count>::type;
template <size_t count>
using make_index_sequence = make_integer_sequence<size_t, count>;
template <class... Types>
using index_sequence_for = make_index_sequence<sizeof...(Types)>;

}  // namespace std
