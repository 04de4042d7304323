// Stands in for <memory>.
#pragma once

#include <labrun/algorithm.cuh>

namespace labrun_prelude {

template <class T>
class Pointer {
 public:
  using element_type = std::remove_extent_t<T>;

  element_type* get() const { return target_; }
  element_type* operator->() const { return target_; }
  auto& operator*() const { return *target_; }
  auto& operator[](size_t i) const { return target_[i]; }
  explicit operator bool() const { return target_ != nullptr; }
  bool operator==(std::nullptr_t) const { return target_ == nullptr; }
  bool operator!=(std::nullptr_t) const { return target_ != nullptr; }

 protected:
  element_type* target_ = nullptr;
};

struct Owners {
  long count = 1;
  virtual ~Owners() {}
};

template <class Unique>
struct OwnersOf : Owners {
  Unique owned;

  explicit OwnersOf(Unique unique) : owned(std::move(unique)) {}
};

}  // namespace labrun_prelude

namespace std {

template <class T>
struct default_delete {
  default_delete() = default;
  template <class Derived>
  default_delete(default_delete<Derived>) {}
  void operator()(T* object) const { delete object; }
};

template <class T>
struct default_delete<T[]> {
  void operator()(T* objects) const { delete[] objects; }
};

template <class T, class Deleter = default_delete<T>>
class unique_ptr : public labrun_prelude::Pointer<T> {
  using Element = remove_extent_t<T>;

 public:
  unique_ptr() : deleter_() {}
  unique_ptr(nullptr_t) : deleter_() {}
  explicit unique_ptr(Element* owned) : deleter_() { reset(owned); }
  unique_ptr(Element* owned, Deleter deleter) : deleter_(deleter) { reset(owned); }
  unique_ptr(unique_ptr&& other) : unique_ptr(other.release(), other.deleter_) {}
  template <class Derived, class Other, class = enable_if_t<is_convertible_v<Derived*, T*>>>
  unique_ptr(unique_ptr<Derived, Other>&& other)
      : unique_ptr(other.release(), other.get_deleter()) {}
  unique_ptr& operator=(unique_ptr other) {
    reset(other.release());
    deleter_.~Deleter();  // A lambda cannot be assigned.
    new (&deleter_) Deleter(other.deleter_);
    return *this;
  }
  ~unique_ptr() { reset(); }

  Deleter& get_deleter() { return deleter_; }
  Element* release() { return exchange(this->target_, nullptr); }
  void reset(Element* owned = nullptr) {
    if (Element* old = exchange(this->target_, owned)) {
      deleter_(old);
    }
  }

 private:
  Deleter deleter_;
};

template <class T, class... Arguments>
unique_ptr<T> make_unique(Arguments&&... arguments) {
  if constexpr (is_array_v<T>) {
    return unique_ptr<T>(new remove_extent_t<T>[(arguments, ...)]());
  } else {
    return unique_ptr<T>(new T(forward<Arguments>(arguments)...));
  }
}

template <class T>
class shared_ptr : public labrun_prelude::Pointer<T> {
 public:
  shared_ptr() = default;
  shared_ptr(nullptr_t) {}
  template <class U>
  explicit shared_ptr(U* owned)
      : shared_ptr(unique_ptr<conditional_t<is_array_v<T>, U[], U>>(owned)) {}
  template <class U, class Deleter>
  shared_ptr(U* owned, Deleter deleter) : shared_ptr(unique_ptr<U, Deleter>(owned, deleter)) {}
  template <class U, class Deleter>
  shared_ptr(unique_ptr<U, Deleter>&& unique) {
    this->target_ = unique.get();
    owners_ = new labrun_prelude::OwnersOf<unique_ptr<U, Deleter>>(move(unique));
  }
  shared_ptr(const shared_ptr& other) { join(other); }
  template <class U, class = enable_if_t<is_convertible_v<U*, T*>>>
  shared_ptr(const shared_ptr<U>& other) {
    join(other);
  }
  shared_ptr& operator=(shared_ptr other) {
    std::swap(this->target_, other.target_);
    std::swap(owners_, other.owners_);
    return *this;
  }
  ~shared_ptr() {
    if (owners_ != nullptr && --owners_->count == 0) {
      delete owners_;
    }
  }

  long use_count() const { return owners_ == nullptr ? 0 : owners_->count; }
  template <class... Arguments>
  void reset(Arguments... arguments) {
    *this = shared_ptr(arguments...);
  }

 private:
  template <class U>
  friend class shared_ptr;

  template <class U>
  void join(const shared_ptr<U>& other) {
    this->target_ = other.get();
    owners_ = other.owners_;
    if (owners_ != nullptr) {
      ++owners_->count;
    }
  }

  labrun_prelude::Owners* owners_ = nullptr;
};

template <class T, class... Arguments>
shared_ptr<T> make_shared(Arguments&&... arguments) {
  return std::make_unique<T>(forward<Arguments>(arguments)...);
}

}  // namespace std
