// Stands in for <iostream>, <sstream> and <iomanip>: output only, and without formatting.
#pragma once

#include <labrun/algorithm.cuh>
#include <labrun/text.cuh>

namespace std {

enum labrun_manipulator { flush, fixed, scientific, left, right, dec, hex, boolalpha, endl };
inline labrun_manipulator setprecision(int) {
  return flush;
}
inline labrun_manipulator setw(int) {
  return flush;
}
inline labrun_manipulator setfill(char) {
  return flush;
}

struct ostream {
  string* kept;  // Null for a stream that prints.

  void put(const char* text) {
    if (kept == nullptr) {
      printf("%s", text);
    } else {
      *kept += text;
    }
  }
  void precision(int) {}
  void flush() {}

  ostream& operator<<(const char* text) {
    put(text);
    return *this;
  }
  ostream& operator<<(const string& text) { return *this << text.c_str(); }
  ostream& operator<<(labrun_manipulator manipulator) {
    return manipulator == endl ? *this << "\n" : *this;
  }
  ostream& operator<<(char character) {
    const char text[] = {character, 0};
    return *this << text;
  }
  ostream& operator<<(const void* pointer) {
    return write("%p", reinterpret_cast<size_t>(pointer));
  }
  ostream& operator<<(int value) { return write("%d", value); }
  ostream& operator<<(unsigned value) { return write("%u", value); }
  ostream& operator<<(long value) { return write("%ld", value); }
  ostream& operator<<(unsigned long value) { return write("%lu", value); }
  ostream& operator<<(long long value) { return write("%lld", value); }
  ostream& operator<<(unsigned long long value) { return write("%llu", value); }
  ostream& operator<<(double value) { return write("%g", value); }

  template <class Number>
  ostream& write(const char* format, Number number) {
    if (kept == nullptr) {
      printf(format, number);
    } else {
      *kept += to_string(number);
    }
    return *this;
  }
};

static ostream cout;
static ostream cerr;
static ostream clog;

class ostringstream : public ostream {
 public:
  ostringstream() : ostream{&text_} {}
  ostringstream(const ostringstream&) = delete;
  string str() const { return text_; }

 private:
  string text_;
};
using stringstream = ostringstream;

}  // namespace std
