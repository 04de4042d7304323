// Stands in for <tuple>.
#pragma once

#include <labrun/type_traits.cuh>

namespace labrun_prelude {

template <size_t index, class T>
struct Item {
  T value;
};

template <size_t index, class T>
constexpr Item<index, T>& item(Item<index, T>& found) {
  return found;
}
template <size_t index, class T>
constexpr const Item<index, T>& item(const Item<index, T>& found) {
  return found;
}

template <class Indices, class... Types>
struct Items;

template <size_t... indices, class... Types>
struct Items<std::index_sequence<indices...>, Types...> : Item<indices, Types>... {
  constexpr Items() : Item<indices, Types>()... {}
  template <class... Values>
  constexpr Items(int, Values&&... values)
      : Item<indices, Types>{static_cast<Types>(std::forward<Values>(values))}... {}
  template <class Other>
  constexpr Items(const Other* other) : Items(0, item<indices>(*other).value...) {}

  template <class Other>
  constexpr void assign(const Other& other) {
    ((item<indices>(*this).value = item<indices>(other).value), ...);
  }

  // Below 0, 0 or above, by the first items that differ.
  template <class Other>
  constexpr int compare(const Other& other) const {
    int order = 0;
    ((order = order != 0 ? order
                         : (item<indices>(other).value < item<indices>(*this).value) -
                               (item<indices>(*this).value < item<indices>(other).value)),
     ...);
    return order;
  }

  template <class Function>
  constexpr decltype(auto) pass_to(Function& function) const {
    return function(item<indices>(*this).value...);
  }
};

struct Ignored {
  template <class T>
  constexpr const Ignored& operator=(const T&) const {
    return *this;
  }
};

}  // namespace labrun_prelude

namespace std {

template <class... Types>
class tuple : public labrun_prelude::Items<index_sequence_for<Types...>, Types...> {
  using Items = labrun_prelude::Items<index_sequence_for<Types...>, Types...>;

 public:
  constexpr tuple() = default;
  constexpr tuple(const tuple&) = default;
  constexpr tuple(tuple&&) = default;
  template <class = void>
  constexpr tuple(const Types&... values) : Items(0, values...) {}
  template <class... Values, class = enable_if_t<sizeof...(Values) == sizeof...(Types)>,
            class = void_t<decltype(static_cast<Types>(declval<Values>()))...>>
  constexpr tuple(Values&&... values) : Items(0, forward<Values>(values)...) {}
  template <class... Others>
  constexpr tuple(const tuple<Others...>& other) : Items(&other) {}
  template <class A, class B>
  constexpr tuple(const pair<A, B>& other) : Items(0, other.first, other.second) {}

  constexpr tuple& operator=(const tuple& other) {
    this->assign(other);
    return *this;
  }
  template <class... Others>
  constexpr tuple& operator=(const tuple<Others...>& other) {
    this->assign(other);
    return *this;
  }
  template <class A, class B>
  constexpr tuple& operator=(const pair<A, B>& other) {
    return *this = tuple<A, B>(other);
  }

  constexpr bool operator==(const tuple& other) const { return this->compare(other) == 0; }
  constexpr bool operator!=(const tuple& other) const { return this->compare(other) != 0; }
  constexpr bool operator<(const tuple& other) const { return this->compare(other) < 0; }
};
template <class... Types>
tuple(Types...) -> tuple<Types...>;

// With packs, because that is how libcu++ declares these two under NVRTC.
template <class... T>
struct tuple_size;
template <size_t index, class... T>
struct tuple_element;
template <class T>
constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t index, class T>
using tuple_element_t = typename tuple_element<index, T>::type;

template <class... Types>
struct tuple_size<tuple<Types...>> : integral_constant<size_t, sizeof...(Types)> {};
template <size_t index, class... Types>
struct tuple_element<index, tuple<Types...>>
    : type_identity<decltype(labrun_prelude::item<index>(declval<tuple<Types...>&>()).value)> {};

template <class... Types>
struct tuple_size<const tuple<Types...>> : tuple_size<tuple<Types...>> {};
template <size_t index, class... Types>
struct tuple_element<index, const tuple<Types...>>
    : type_identity<const tuple_element_t<index, tuple<Types...>>> {};

template <size_t index, class... Types>
constexpr auto& get(tuple<Types...>& items) {
  return labrun_prelude::item<index>(items).value;
}
template <size_t index, class... Types>
constexpr auto& get(const tuple<Types...>& items) {
  return labrun_prelude::item<index>(items).value;
}
template <size_t index, class... Types>
constexpr tuple_element_t<index, tuple<Types...>>&& get(tuple<Types...>&& items) {
  return static_cast<tuple_element_t<index, tuple<Types...>>&&>(get<index>(items));
}

template <size_t index, class A, class B>
constexpr auto& get(const pair<A, B>& both) {
  if constexpr (index == 0) {
    return both.first;
  } else {
    return both.second;
  }
}

template <class... Types>
constexpr tuple<Types...> make_tuple(Types... values) {
  return tuple<Types...>(move(values)...);
}
template <class... Types>
constexpr tuple<Types&...> tie(Types&... variables) {
  return tuple<Types&...>(variables...);
}
constexpr labrun_prelude::Ignored ignore;

template <class Function, class... Types>
constexpr decltype(auto) apply(Function&& function, const tuple<Types...>& arguments) {
  return arguments.pass_to(function);
}

}  // namespace std
