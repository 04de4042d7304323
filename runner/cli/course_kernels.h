// Times the course's own kernels on the GPU, for `roofline`, `record` and `demo`.
#pragma once

#include <string>
#include <vector>

#include "model/roofline.h"
#include "practice/gpu_at_hand.h"
#include "workspace/lookup.h"

namespace labrun {

// The exercises that these labs, ids and files stand for.
std::vector<const Exercise*> exercises_named(const Course& course,
                                             const std::vector<std::string>& words);

// A worksheet's given kernel at each of its sizes, or else each solution at the timed size. Throws
// an Error that names the file if one is wrong or cannot be timed. With no `gpu`, it takes
// this machine's.
std::vector<TimedKernel> time_course_kernels(const Course& course, const Exercise& exercise,
                                             const GpuAtHand* gpu = nullptr);

// The same for one solution.
TimedKernel time_solution(const Course& course, const Exercise& exercise, const Problem& problem,
                          const Rung& rung, const GpuAtHand* gpu);

}  // namespace labrun
