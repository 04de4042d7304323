#include "execute/animation.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "execute/trial_simulator.h"

namespace labrun {
namespace {

constexpr int channels = 3;

// Returns false if it faulted.
using Solve = std::function<bool(const Trial&, TrialSimulator&)>;

// `solve` and `draw` are in different modules, so each has a simulator, and the buffers go to and
// fro between them.
Picture film(const Problem& problem, const Animation& animation, std::uint64_t seed,
             const Executable& reference, const Executable& solver, const Solve& solve) {
  Trial trial{.sizes = animation.frames.back(), .seed = seed};
  const std::size_t calls = animation.frames.size();
  TrialSimulator stage(problem, buffers_of(problem), trial, {}, solver.program(), sim::Mode::run,
                       {course_card()}, calls);
  TrialSimulator easel(problem, writable_buffers_of(problem), trial,
                       make_inputs(problem, trial, reference), reference.program(), sim::Mode::run,
                       {course_card()}, calls);
  Picture picture{animation.width, animation.height, channels, {}, static_cast<int>(calls)};
  Bytes frame(static_cast<std::size_t>(animation.width * animation.height * channels));
  const Buffer canvas{.name = "picture", .role = BufferRole::in_out, .bytes = frame.size()};
  const Allocation drawn{canvas, easel.simulator.allocate(canvas)};
  easel.simulator.write(drawn.address, frame);

  reference.draw(trial, easel.buffers, drawn, 0, easel.simulator);
  bool goes_on = true;
  for (std::size_t index = 0; index < calls; ++index) {
    trial.sizes = animation.frames[index];
    stage.write(easel.read_those(starts_with_values));
    goes_on = goes_on && solve(trial, stage);
    if (goes_on) {
      easel.write(stage.read_those(is_result));
      reference.draw(trial, easel.buffers, drawn, index + 1, easel.simulator);
      easel.simulator.read(drawn.address, frame);
    }
    std::ranges::transform(frame, std::back_inserter(picture.pixels),
                           [](std::byte level) { return std::to_integer<std::uint8_t>(level); });
  }
  return picture;
}

}  // namespace

std::vector<ObservedPicture> animate(const Problem& problem, std::uint64_t seed,
                                     const Executable& reference, const Executable& student) {
  const Solve got = [&](const Trial& trial, TrialSimulator& stage) {
    return student.solve(trial, stage.buffers, stage.simulator).finished;
  };
  const Solve expected = [&](const Trial& trial, TrialSimulator& stage) {
    reference.solve_as_reference(trial, stage.buffers, stage.simulator);
    return true;
  };
  const Animation& animation = problem.animation.value();
  return {
      {"animation", "got", film(problem, animation, seed, reference, student, got)},
      {"animation", "expected", film(problem, animation, seed, reference, reference, expected)}};
}

}  // namespace labrun
