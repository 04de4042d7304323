// What arrays of a variable size, and static variables with a computed first value, are rewritten
// to.
#pragma once

namespace labrun_prelude {

// Becomes a pointer to `count` new elements, with their count stored ahead of them.
struct NewArray {
  enum { header_bytes = 64 };
  size_t count;

  explicit NewArray(size_t elements) : count(elements) {}

  template <class T>
  operator T*() const {
    char* const start = static_cast<char*>(calloc(1, header_bytes + count * sizeof(T)));
    *reinterpret_cast<size_t*>(start) = count;
    if constexpr (!__is_trivially_constructible(T)) {
      for (size_t i = 0; i < count; ++i) {
        new (start + header_bytes + i * sizeof(T)) T;
      }
    }
    return reinterpret_cast<T*>(start + header_bytes);
  }
};

template <class T>
struct Elements {
  T* first;
  T* last;

  T* begin() const { return first; }
  T* end() const { return last; }
};

template <class T>
Elements<T> elements_of(T* array) {
  return {array, array + *(const size_t*)((const char*)array - NewArray::header_bytes)};
}

template <class T>
size_t bytes_of(T* array) {
  return (elements_of(array).last - array) * sizeof(T);
}

template <class Make>
auto& once(void*& made, Make make) {
  if (made == nullptr) {
    made = (void*)make();
  }
  return *static_cast<decltype(make())>(made);
}

// Host code may set its own copy of a __constant__ variable.
template <class T>
T& writable(const T& constant) {
  return const_cast<T&>(constant);
}

template <class T>
T by_value(T);

// Room for a T that nothing constructs or destroys unasked.
template <class T>
union Storage {
  char nothing;
  T value;

  constexpr Storage() : nothing() {}
  ~Storage() {}
};

}  // namespace labrun_prelude
