// Stands in for <string>, <stdexcept> and <exception>.
#pragma once

namespace std {

class string {
 public:
  using value_type = char;
  using size_type = size_t;
  static constexpr size_t npos = SIZE_MAX;

  // Written as loops: a debug build would unroll a plain copy into hundreds of instructions.
  string() { in_place_[0] = 0; }
  string(const char* text) : string(text, strlen(text)) {}
  string(const char* text, size_t count) : string() { append(text, count); }
  string(const string& other) : string(other.data(), other.size_) {}
  string(size_t count, char character) : string() { resize(count, character); }
  string& operator=(const string& other) {
    if (this != &other) {
      clear();
      *this += other;
    }
    return *this;
  }
  ~string() {
    if (elsewhere_ != nullptr) {
      free(elsewhere_);
    }
  }

  char* data() { return elsewhere_ == nullptr ? in_place_ : elsewhere_; }
  const char* data() const { return elsewhere_ == nullptr ? in_place_ : elsewhere_; }
  const char* c_str() const { return data(); }
  size_t size() const { return size_; }
  size_t length() const { return size_; }
  bool empty() const { return size_ == 0; }
  char* begin() { return data(); }
  char* end() { return data() + size_; }
  const char* begin() const { return data(); }
  const char* end() const { return data() + size_; }
  char& operator[](size_t i) { return data()[i]; }
  const char& operator[](size_t i) const { return data()[i]; }
  char& back() { return data()[size_ - 1]; }
  const char& back() const { return data()[size_ - 1]; }

  void reserve(size_t count) {
    if (count >= room_) {
      room_ = 2 * count;
      char* const larger = static_cast<char*>(memcpy(malloc(room_), data(), size_ + 1));
      free(elsewhere_);
      elsewhere_ = larger;
    }
  }
  void resize(size_t count, char character = 0) {
    reserve(count);
    for (; size_ < count; ++size_) {
      data()[size_] = character;
    }
    data()[size_ = count] = 0;
  }
  void clear() { resize(0); }
  void push_back(char character) { resize(size_ + 1, character); }
  void pop_back() { resize(size_ - 1); }

  string& append(const char* text, size_t count) {
    if (begin() <= text && text < end()) {
      return append(string(text, count));
    }
    reserve(size_ + count);
    memcpy(end(), text, count);
    data()[size_ += count] = 0;
    return *this;
  }
  string& append(const string& other) { return append(other.data(), other.size_); }
  string& append(size_t count, char character) { return append(string(count, character)); }
  string& operator+=(const string& other) { return append(other); }
  string& operator+=(const char* text) { return append(text, strlen(text)); }
  string& operator+=(char character) { return append(&character, 1); }

  string substr(size_t first = 0, size_t count = npos) const {
    if (first > size_) {
      labrun_throw("basic_string::substr");
    }
    return string(data() + first, min(count, size_ - first));
  }
  size_t find(const string& part, size_t from = 0) const {
    for (; from + part.size_ <= size_; ++from) {
      if (memcmp(data() + from, part.data(), part.size_) == 0) {
        return from;
      }
    }
    return npos;
  }
  size_t find(char character, size_t from = 0) const { return find(string(1, character), from); }
  int compare(const string& other) const {
    const int order = memcmp(data(), other.data(), min(size_, other.size_));
    return order != 0 ? order : (size_ > other.size_) - (size_ < other.size_);
  }

  friend string operator+(string a, const string& b) { return a += b; }
  friend string operator+(string a, char b) { return a += b; }
  friend string operator+(char a, const string& b) { return string(1, a) += b; }
  friend bool operator==(const string& a, const string& b) { return a.compare(b) == 0; }
  friend bool operator!=(const string& a, const string& b) { return a.compare(b) != 0; }
  friend bool operator<(const string& a, const string& b) { return a.compare(b) < 0; }

 private:
  char in_place_[128];
  char* elsewhere_ = nullptr;  // Once the text is too long for that.
  size_t size_ = 0;
  size_t room_ = sizeof in_place_;
};

inline int stoi(const string& text) {
  return atoi(text.c_str());
}

template <class Number>
string to_string(Number number) {
  if (number < Number(0)) {
    return "-" + to_string(-(number + 0LL));
  }
  const auto whole = static_cast<unsigned long long>(number);
  string text = whole >= 10 ? to_string(whole / 10) : string();
  text += static_cast<char>('0' + whole % 10);
  if constexpr (labrun_prelude::is_real<Number>()) {
    text += '.';
    text += to_string(static_cast<int>((number - whole + 1) * 1e6)).c_str() + 1;
  }
  return text;
}

struct exception {
  virtual ~exception() {}
  virtual const char* what() const noexcept { return "std::exception"; }
};

class runtime_error : public exception {
 public:
  explicit runtime_error(const string& what) : what_(what) {}
  const char* what() const noexcept override { return what_.c_str(); }

 private:
  string what_;
};

// Nothing is ever caught, so nothing tells these apart.
using logic_error = runtime_error;
using invalid_argument = runtime_error;
using out_of_range = runtime_error;
using length_error = runtime_error;
using domain_error = runtime_error;
using overflow_error = runtime_error;
using bad_alloc = exception;

[[noreturn]] inline void terminate() {
  abort();
}

}  // namespace std
