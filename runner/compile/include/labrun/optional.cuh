// Stands in for <optional>.
#pragma once

#include <labrun/type_traits.cuh>

namespace std {

struct nullopt_t {};
constexpr nullopt_t nullopt;

template <class T>
class optional {
 public:
  optional() {}
  optional(nullopt_t) {}
  optional(T value) { emplace(move(value)); }
  template <class Value, class = enable_if_t<is_convertible_v<Value, T> && !is_class_v<Value>>>
  optional(Value value) {
    emplace(value);
  }
  optional(const optional& other) { take(other); }
  optional(optional&& other) { take(move(other)); }
  optional& operator=(optional other) {
    reset();
    take(move(other));
    return *this;
  }
  ~optional() { reset(); }

  bool has_value() const { return has_value_; }
  explicit operator bool() const { return has_value_; }
  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }
  T& value() { return const_cast<T&>(static_cast<const optional&>(*this).value()); }
  const T& value() const {
    if (!has_value_) {
      labrun_throw("bad optional access");
    }
    return value_;
  }
  T value_or(T otherwise) const { return has_value_ ? value_ : otherwise; }

  template <class... Arguments>
  T& emplace(Arguments&&... arguments) {
    reset();
    has_value_ = true;
    return *new (&value_) T(forward<Arguments>(arguments)...);
  }

  void reset() {
    if (exchange(has_value_, false)) {
      value_.~T();
    }
  }

 private:
  template <class Other>
  void take(Other&& other) {
    if (other.has_value_) {
      emplace(forward<Other>(other).value_);
    }
  }

  union {
    T value_;
  };
  bool has_value_ = false;
};

template <class T>
optional<T> make_optional(T value) {
  return optional<T>(move(value));
}

}  // namespace std
