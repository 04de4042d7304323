// A LocalWorker: the end of every request's way. It compiles and judges from source, with this
// machine's course and GPU, in a process of its own.
#pragma once

#include <filesystem>

#include "course/course.h"
#include "execute/check_request.h"
#include "execute/gpu_seats.h"
#include "model/observation.h"
#include "remote/far_side.h"
#include "workspace/notebook.h"

namespace labrun::remote {

class LocalWorker : public FarSide {
 public:
  // If `card` is a GPU, a file takes one of the seats once the simulator has passed it.
  LocalWorker(std::filesystem::path course, Tour card, GpuSeats seats);

  Answer ask(const Request& request, const StepReport& report) override;

 private:
  std::filesystem::path course_;
  Tour card_;
  GpuSeats seats_;
  WorkerPool pool_{1};
};

// The Result of a check that ran on this machine. A GPU that the course has no pass marks for gets
// them from the solutions, which are timed once.
Result judge_here(const Course& course, const Exercise& exercise, const CheckRequest& request,
                  const Observation& seen, const StepReport& report, const Notebook& notebook = {});

}  // namespace labrun::remote
