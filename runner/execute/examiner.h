// Runs a student's file through a problem's cases, in child processes, and reports what it saw.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "course/problem.h"
#include "model/observation.h"

namespace labrun {

struct Examination {
  Source source;
  Problem problem;
  std::uint64_t seed = 0;
  std::optional<Case> only_case;  // Run, counted and timed in place of the problem's own cases.
  // The pass marks for a GPU of the given name, in percent. Timing samples for longer near one.
  std::function<std::vector<double>(const std::string& gpu)> pass_marks;
  // Told what is being done now, in a few words; may be empty.
  std::function<void(const std::string&)> progress;
  // Shown the optimised build, if the file compiles; may be empty.
  std::function<void(const Compilation&)> compiled;
  // With this and Backend::gpu, the GPU is left alone until the simulator has passed the file and
  // this has returned. That is slower for one file, and keeps the GPU free for others.
  std::function<void()> await_gpu;
  bool animates = false;  // The problem's animation, if it has one, joins the pictures.
  int traced_line = 0;    // For `profile`: the line whose steps fill Profile::trace, if any.
};

// The process that owns an Examiner never touches CUDA or the student's code itself.
class Examiner {
 public:
  // With no back end given, it takes the GPU if there is a usable one.
  explicit Examiner(std::optional<Backend> backend);
  ~Examiner();

  // Starts the next examination's GPU process and context now, so that it need not wait for them.
  void warm_up();

  // Whatever keeps a file from being judged is reported in Observation::not_judged. `card` is what
  // the simulator presents if no GPU takes part.
  Observation examine(const Examination& examination, const DeviceProperties& card);

  // Compiles and counts on the simulator, whether or not the output is right.
  Observation profile(const Examination& examination, const DeviceProperties& card);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace labrun
