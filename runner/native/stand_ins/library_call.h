// How the stand-in for a library starts work that runs natively, as one step of a stream. The other
// end is sim/library_kernel.h.
#pragma once

#include <driver_types.h>

#include <cstdio>

#include "forwarding.h"

// `runs` of `length` elements each, which start `stride` elements apart.
struct Operand {
  const char* name;
  const void* first;
  std::size_t element_bytes;
  std::size_t length;
  std::size_t runs;
  std::size_t stride;
  bool writes;
};

struct Operands {
  void* (*find)(void* finder, const Operand* operand);
  void* finder;

  // Checks an access, and gives its bytes. After a finding it gives null, and the work must end.
  // Ask for what is read before what is written from it.
  void* operator()(const Operand& operand) const { return find(finder, &operand); }
};

// The work is plain data with a member `run(Operands)`. A graph may keep it, and run it many times.
template <class Work>
cudaError_t launch_work(const char* call, cudaStream_t stream, const Work& work) {
  void (*const run)(const void*, decltype(Operands::find),
                    void*) = [](const void* kept, decltype(Operands::find) find, void* finder) {
    static_cast<const Work*>(kept)->run({find, finder});
  };
  return cudaError_t(call_labrun("labrun_launch_library", call, stream, run, &work, sizeof work));
}

// The base of what a library's handle points at. None is ever deleted, and all are in a list, so a
// handle that was never made can be told from a real one without following it.
template <class Self>
class Listed {
 public:
  Listed() {
    while (!__atomic_compare_exchange_n(&newest, &older_, this, true, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED)) {
    }
  }

  static bool was_made(const Self* handle) {
    const Listed* each = __atomic_load_n(&newest, __ATOMIC_ACQUIRE);
    while (each != nullptr && each != handle) {
      each = each->older_;
    }
    return each != nullptr;
  }

 private:
  static inline Listed* newest = nullptr;
  Listed* older_ = nullptr;
};

// `request` is labrun_report_bad_call, for a finding, or labrun_give_up, which ends the program.
template <class... Values>
void tell_labrun(const char* request, const char* format, Values... values) {
  char message[512];
  std::snprintf(message, sizeof message, format, values...);
  call_labrun(request, +message);
}
