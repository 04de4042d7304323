// Stands in for <array> and <vector>.
#pragma once

#include <labrun/algorithm.cuh>
#include <labrun/tuple.cuh>

namespace std {

constexpr size_t labrun_checked(size_t index, size_t size) {
  if (index >= size) {
    labrun_throw("at: the index is out of range");
  }
  return index;
}

template <class T, size_t count>
struct array {
  T elements[count];

  constexpr size_t size() const { return count; }
  constexpr T* data() { return elements; }
  constexpr const T* data() const { return elements; }
  constexpr void fill(const T& value) { std::fill(begin(), end(), value); }

  using value_type = T;
  using size_type = size_t;
  using iterator = T*;
  using const_iterator = const T*;

  constexpr bool empty() const { return count == 0; }
  constexpr T* begin() { return elements; }
  constexpr const T* begin() const { return elements; }
  constexpr T* end() { return elements + count; }
  constexpr const T* end() const { return elements + count; }
  constexpr T& operator[](size_t i) { return elements[i]; }
  constexpr const T& operator[](size_t i) const { return elements[i]; }
  constexpr T& at(size_t i) { return elements[labrun_checked(i, count)]; }
  constexpr const T& at(size_t i) const { return elements[labrun_checked(i, count)]; }
  constexpr T& front() { return elements[0]; }
  constexpr const T& front() const { return elements[0]; }
  constexpr T& back() { return elements[count - 1]; }
  constexpr const T& back() const { return elements[count - 1]; }
};

template <class T, class... Rest>
array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

template <class T, size_t count>
struct tuple_size<array<T, count>> : integral_constant<size_t, count> {};
template <class T, size_t count>
struct tuple_size<const array<T, count>> : integral_constant<size_t, count> {};
template <size_t index, class T, size_t count>
struct tuple_element<index, array<T, count>> : type_identity<T> {};
template <size_t index, class T, size_t count>
struct tuple_element<index, const array<T, count>> : type_identity<const T> {};

template <size_t index, class T, size_t count>
constexpr T& get(array<T, count>& all) {
  return all[index];
}
template <size_t index, class T, size_t count>
constexpr const T& get(const array<T, count>& all) {
  return all[index];
}
template <size_t index, class T, size_t count>
constexpr T&& get(array<T, count>&& all) {
  return move(all[index]);
}

template <class T>
class vector {
 public:
  vector() = default;
  explicit vector(size_t count) {
    if constexpr (is_arithmetic_v<T>) {  // One call, where a loop would use up the time of `solve`.
      elements_ = static_cast<T*>(calloc(count, sizeof(T)));
    } else {  // In place, since T may be neither copied nor moved.
      elements_ = static_cast<T*>(malloc(count * sizeof(T)));
      for (size_t i = 0; i < count; ++i) {
        new (elements_ + i) T();
      }
    }
    size_ = capacity_ = count;
  }
  vector(size_t count, const T& value) { resize(count, value); }
  template <class It, class = decltype(*declval<It>())>
  vector(It first, It last) {
    append(first, last);
  }
  vector(initializer_list<T> values) { append(values.begin(), values.end()); }
  vector(const vector& other) { append(other.begin(), other.end()); }
  vector(vector&& other) { swap(other); }
  vector& operator=(vector other) {
    swap(other);
    return *this;
  }
  ~vector() {
    clear();
    free(elements_);
  }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  T* data() { return elements_; }
  const T* data() const { return elements_; }

  using value_type = T;
  using size_type = size_t;
  using iterator = T*;
  using const_iterator = const T*;

  bool empty() const { return size_ == 0; }
  T* begin() { return elements_; }
  const T* begin() const { return elements_; }
  T* end() { return elements_ + size_; }
  const T* end() const { return elements_ + size_; }
  T& operator[](size_t i) { return elements_[i]; }
  const T& operator[](size_t i) const { return elements_[i]; }
  T& at(size_t i) { return elements_[labrun_checked(i, size_)]; }
  const T& at(size_t i) const { return elements_[labrun_checked(i, size_)]; }
  T& front() { return elements_[0]; }
  const T& front() const { return elements_[0]; }
  T& back() { return elements_[size_ - 1]; }
  const T& back() const { return elements_[size_ - 1]; }

  void reserve(size_t count) {
    if (count <= capacity_) {
      return;
    }
    T* larger = static_cast<T*>(malloc(count * sizeof(T)));
    for (size_t i = 0; i < size_; ++i) {
      new (larger + i) T(move(elements_[i]));
      elements_[i].~T();
    }
    free(exchange(elements_, larger));
    capacity_ = count;
  }

  void resize(size_t count) { resize_with(count); }
  void resize(size_t count, T value) { resize_with(count, value); }

  void push_back(T value) {
    if (size_ == capacity_) {
      reserve(size_ == 0 ? 1 : 2 * size_);
    }
    new (elements_ + size_++) T(move(value));
  }

  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    push_back(T(forward<Arguments>(arguments)...));
    return back();
  }

  void assign(size_t count, const T& value) { *this = vector(count, value); }
  template <class It, class = decltype(*declval<It>())>
  void assign(It first, It last) {
    *this = vector(first, last);
  }
  void shrink_to_fit() {}

  T* insert(const T* at, T value) { return insert(at, &value, &value + 1); }
  template <class It, class = decltype(*declval<It>())>
  T* insert(const T* at, It first, It last) {
    const size_t index = at - begin();
    const size_t old_size = size_;
    append(first, last);
    std::rotate(begin() + index, begin() + old_size, end());
    return begin() + index;
  }

  T* erase(const T* at) { return erase(at, at + 1); }
  T* erase(const T* first, const T* last) {
    T* const gap = begin() + (first - begin());
    std::rotate(gap, gap + (last - first), end());
    for (ptrdiff_t left = last - first; left > 0; --left) {
      pop_back();
    }
    return gap;
  }

  bool operator==(const vector& other) const {
    return size_ == other.size_ && std::equal(begin(), end(), other.begin());
  }
  bool operator!=(const vector& other) const { return !(*this == other); }

  void pop_back() { elements_[--size_].~T(); }

  void clear() {
    if constexpr (is_trivially_copyable_v<T>) {
      size_ = 0;
    }
    while (size_ > 0) {
      pop_back();
    }
  }

  void swap(vector& other) {
    std::swap(elements_, other.elements_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  // With no value, new elements are made in place, so T need not be copyable.
  template <class... Value>
  void resize_with(size_t count, const Value&... value) {
    reserve(count);
    while (size_ > count) {
      pop_back();
    }
    while (size_ < count) {
      new (elements_ + size_++) T(value...);
    }
  }

  template <class It>
  void append(It first, It last) {
    reserve(size_ + std::distance(first, last));
    while (first != last) {
      push_back(T(*first++));
    }
  }

  T* elements_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace std
