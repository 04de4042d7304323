// Stands in for the part of <functional> that holds a callable.
#pragma once

#include <labrun/algorithm.cuh>

namespace std {

template <class Signature>
class function;

template <class Result, class... Parameters>
class function<Result(Parameters...)> {
 public:
  function() = default;
  function(nullptr_t) {}
  template <class Callable, class = enable_if_t<!is_same_v<Callable, function>>,
            class = decltype(Result(declval<Callable&>()(declval<Parameters>()...)))>
  function(Callable callable) : held_(new Holder<Callable>(move(callable))) {}
  function(const function& other) : held_(other.held_ == nullptr ? nullptr : other.held_->copy()) {}
  function& operator=(function other) {
    std::swap(held_, other.held_);
    return *this;
  }
  ~function() { delete held_; }

  explicit operator bool() const { return held_ != nullptr; }
  bool operator==(nullptr_t) const { return held_ == nullptr; }
  bool operator!=(nullptr_t) const { return held_ != nullptr; }

  Result operator()(Parameters... arguments) const {
    if (held_ == nullptr) {
      labrun_throw("bad_function_call");
    }
    return held_->call(forward<Parameters>(arguments)...);
  }

 private:
  struct Held {
    virtual ~Held() {}
    virtual Held* copy() const = 0;
    virtual Result call(Parameters... arguments) = 0;
  };

  template <class Callable>
  struct Holder : Held {
    Callable callable;

    explicit Holder(Callable kept) : callable(move(kept)) {}
    Held* copy() const override { return new Holder(callable); }
    Result call(Parameters... arguments) override {
      return Result(callable(forward<Parameters>(arguments)...));
    }
  };

  Held* held_ = nullptr;
};

template <class T>
struct reference_wrapper {
  T* target;

  constexpr operator T&() const { return *target; }
  constexpr T& get() const { return *target; }
};
template <class T>
constexpr reference_wrapper<T> ref(T& target) {
  return {&target};
}
template <class T>
constexpr reference_wrapper<const T> cref(const T& target) {
  return {&target};
}

}  // namespace std
