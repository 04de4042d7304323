// The parts of <string.h>, <ctype.h> and <stdlib.h> that work on text.
#pragma once

#include <labrun/c_library.cuh>

inline int isdigit(int c) {
  return c >= '0' && c <= '9';
}
inline int isspace(int c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

inline size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0) {
    ++length;
  }
  return length;
}

inline int strncmp(const char* a, const char* b, size_t most) {
  for (; most > 1 && *a != 0 && *a == *b; --most) {
    ++a;
    ++b;
  }
  return most == 0 ? 0 : static_cast<unsigned char>(*a) - static_cast<unsigned char>(*b);
}

inline int strcmp(const char* a, const char* b) {
  return strncmp(a, b, SIZE_MAX);
}

inline char* strcpy(char* to, const char* from) {
  return static_cast<char*>(memcpy(to, from, strlen(from) + 1));
}

inline char* strstr(const char* text, const char* part) {
  while (strncmp(text, part, strlen(part)) != 0) {
    if (*text++ == 0) {
      return nullptr;
    }
  }
  return const_cast<char*>(text);
}

inline int memcmp(const void* a, const void* b, size_t bytes) {
  int difference = 0;
  for (size_t i = 0; i < bytes && difference == 0; ++i) {
    difference = static_cast<const uint8_t*>(a)[i] - static_cast<const uint8_t*>(b)[i];
  }
  return difference;
}

inline void* memmove(void* to, const void* from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    const size_t at = to < from ? i : bytes - 1 - i;
    static_cast<char*>(to)[at] = static_cast<const char*>(from)[at];
  }
  return to;
}

inline long atol(const char* text) {
  while (isspace(*text)) {
    ++text;
  }
  const long sign = *text == '-' ? -1 : 1;
  long number = 0;
  for (text += *text == '-' || *text == '+'; isdigit(*text); ++text) {
    number = 10 * number + (*text - '0');
  }
  return sign * number;
}
inline int atoi(const char* text) {
  return static_cast<int>(atol(text));
}

// `solve` has no environment.
inline char* getenv(const char*) {
  return nullptr;
}

namespace std {
using ::atoi, ::atol, ::getenv, ::isdigit, ::isspace, ::memcmp, ::memmove;
using ::strcmp, ::strcpy, ::strlen, ::strncmp, ::strstr;
}  // namespace std
