// The Machine that a class is judged on: its cores, and its GPUs of one model.
#pragma once

#include <string>
#include <vector>

#include "model/hardware.h"

namespace labrun::grading {

struct Gpus {
  DeviceProperties properties;
  std::vector<std::string> visible;  // For each, the CUDA_VISIBLE_DEVICES that selects it.
  std::vector<std::string> others;   // The names of those of another model, which are not used.
  std::string absence;               // Why there is none at all.
};

// Those of `model`, or with none given, of the first one's model. This process stays free of CUDA.
Gpus find_gpus(const std::string& model);

// The most contexts that fit in the memory of one of them, up to `wanted`.
unsigned seats_on_each(const Gpus& gpus, unsigned wanted);

}  // namespace labrun::grading
