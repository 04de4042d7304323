// The problem that these tests examine files against, and submissions to it.
#pragma once

#include <string>

#include "execute/check_runner.h"
#include "framework/scratch_folder.h"

namespace labrun::test {

// The line of fixtures/with_body.cu that has the body, and the line that launches it.
inline constexpr int body_line = 14;
inline constexpr int launch_line = 19;

Case case_of(double rows, double cols);
Source fixture(const std::string& name);

// A check of `source` on out = 2 * in, with three small cases and a timed one.
inline Observation run_on(std::optional<Backend> backend, CheckRequest request) {
  request.backend = backend;
  return run_check(request);
}

CheckRequest doubling(const Source& source);
CheckRequest doubling_with(const std::string& kernel_body);

// Points the compile cache at a folder of the test run's own, and returns that.
const ScratchFolder& private_cache();

// Requires that the file was judged and has exactly one error, and returns it.
Finding only_error(const Observation& observation);
void require_correct(const Observation& observation);

}  // namespace labrun::test
