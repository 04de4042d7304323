// The parts of the C library that CUDA files use. runner/runtime answers the `extern "C"`
// functions.
#pragma once

#include <labrun/left_out.cuh>

// LABRUN_INT64 is `long` as under nvcc, or `long long` beside a header of the toolkit that says so.
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef LABRUN_INT64 int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned LABRUN_INT64 uint64_t;
typedef LABRUN_INT64 intptr_t;
typedef unsigned LABRUN_INT64 uintptr_t;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef long ssize_t;
typedef LABRUN_INT64 time_t;

#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-9223372036854775807L - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-9223372036854775807LL - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN (-INT64_MAX - 1)
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT64_C(number) number##L
#define UINT64_C(number) number##UL
#define UINT32_C(number) number##U
#define PRId32 "d"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRId64 "lld"
#define PRIu64 "llu"
#define PRIx64 "llx"

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define CLOCKS_PER_SEC 1000000L
#ifndef offsetof
#define offsetof(type, member) ((size_t)__INTADDR__(&((type*)0)->member))
#endif

// Whatever is printed goes to the one output that labrun shows.
struct FILE;
#define stdout ((FILE*)1)
#define stderr ((FILE*)2)

struct timeval {
  long tv_sec;
  long tv_usec;
};
struct timespec {
  long tv_sec;
  long tv_nsec;
};
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1

extern "C" {
[[noreturn]] void exit(int status);
[[noreturn]] void abort();
void* calloc(size_t count, size_t bytes);
void* realloc(void* memory, size_t bytes);
int rand();
void srand(unsigned seed);
long labrun_milliseconds();
}

template <class... Values>
int fprintf(FILE*, const char* format, Values... values) {
  return printf(format, values...);
}
inline int puts(const char* text) {
  return printf("%s\n", text);
}
inline int fputs(const char* text, FILE*) {
  return printf("%s", text);
}
inline int putchar(int character) {
  return printf("%c", character);
}
inline void perror(const char* text) {
  printf("%s\n", text);
}
inline int fflush(FILE*) {
  return 0;
}

// Every allocation is aligned to 256 bytes.
inline void* aligned_alloc(size_t, size_t bytes) {
  return malloc(bytes);
}
inline int posix_memalign(void** memory, size_t, size_t bytes) {
  *memory = malloc(bytes);
  return 0;
}

inline time_t time(time_t* now) {
  const time_t seconds = labrun_milliseconds() / 1000;
  return now == nullptr ? seconds : *now = seconds;
}
inline int gettimeofday(timeval* now, void*) {
  const long milliseconds = labrun_milliseconds();
  *now = {milliseconds / 1000, milliseconds % 1000 * 1000};
  return 0;
}
inline int clock_gettime(int, timespec* now) {
  const long milliseconds = labrun_milliseconds();
  *now = {milliseconds / 1000, milliseconds % 1000 * 1000000};
  return 0;
}

// A sleep orders nothing, so it need not take any time.
inline int usleep(unsigned) {
  return 0;
}

namespace std {
using ::abort, ::calloc, ::exit, ::free, ::malloc, ::rand, ::srand;
using ::aligned_alloc, ::memcpy, ::memset, ::realloc;
using ::clock, ::clock_t, ::time, ::time_t;
using ::fflush, ::FILE, ::fprintf, ::fputs, ::perror, ::printf, ::putchar, ::puts;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::intptr_t, ::ptrdiff_t, ::size_t;
using ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t, ::uintptr_t;
using nullptr_t = decltype(nullptr);
}  // namespace std
