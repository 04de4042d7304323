// The examiner's handle on the child process that uses the GPU for one examination.
#pragma once

#include <optional>
#include <string>

#include "execute/child.h"

namespace labrun {

// Call these in order. Each throws Error; from the first two, that means that no GPU is usable.
class GpuProcess {
 public:
  // The child loads the driver and makes its context at once.
  GpuProcess();

  DeviceProperties properties();
  void await_context();

  // `order` may come before `await_context`. The child then makes the inputs and expected outputs.
  void order(const GpuOrder& order);
  void submit(const Builds& student);
  GpuReport report();

 private:
  Child child_;
};

}  // namespace labrun
