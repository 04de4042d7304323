// Judges every combination of a file's tunable constants, side by side, and ranks them.
#pragma once

#include <functional>
#include <optional>

#include "course/course.h"
#include "execute/check_runner.h"
#include "model/tuning.h"
#include "practice/gpu_at_hand.h"

namespace labrun {

// `request` holds the file as it is written. The caller fills in Tuning::file.
Tuning sweep(const Exercise& exercise, const CheckRequest& request, const GpuAtHand& gpu,
             const std::function<void(std::size_t done, std::size_t all)>& progress);

}  // namespace labrun
