// A CheckRequest: all that running one file depends on, as plain data that a worker can be sent.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compile/source.h"
#include "course/course.h"
#include "execute/gpu_seats.h"
#include "model/cards.h"

namespace labrun {

enum class Goal {
  check,
  profile,  // Only compile and count on the simulator, whether or not the output is right.
};

struct CheckRequest {
  Source source;
  Problem problem;
  std::uint64_t seed = 0;
  std::optional<Case> only_case;  // Run, counted and timed in place of the problem's own cases.
  Goal goal = Goal::check;
  std::optional<Backend> backend = Backend::sim;  // With none, the GPU if there is a usable one.
  DeviceProperties card = course_card();          // What the simulator presents if no GPU is used.
  std::vector<SpeedMarks> speed_marks;            // Timing samples for longer near one of these.
  // With these and Backend::gpu, the GPU is left alone until the simulator has passed the file and
  // a seat is free. That is slower for one file, and keeps the GPU free for others.
  std::optional<GpuSeats> seats;
  bool animates = false;  // The problem's animation, if it has one, joins the pictures.
  int traced_line = 0;    // For a profile: the line whose steps fill Profile::trace, if any.
  // Afterwards, make the next check's GPU context, so that it need not wait for one.
  bool stays_warm = false;
};

}  // namespace labrun
