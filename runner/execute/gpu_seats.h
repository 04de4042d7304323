// Lets a few checks at a time have a context on each GPU: enough that one is ready when the last
// has been timed, and few enough to fit in the GPU's memory.
#pragma once

#include <string>
#include <vector>

#include "support/descriptor.h"

namespace labrun {

// Plain data, for a request to carry to a worker.
struct GpuSeats {
  std::string lock_file;
  std::vector<std::string> gpus;  // Each seat's CUDA_VISIBLE_DEVICES; empty to leave that alone.
};

// The seats last as long as this does.
class SharedGpus {
 public:
  SharedGpus(const std::vector<std::string>& gpus, std::size_t seats_on_each);

  const GpuSeats& seats() const { return seats_; }

 private:
  Descriptor file_;
  GpuSeats seats_;
};

class TakenSeat {
 public:
  // Waits for a free seat. It is free again when this object or its process ends.
  explicit TakenSeat(const GpuSeats& seats);

  const std::string& gpu() const { return gpu_; }

 private:
  Descriptor file_;
  std::string gpu_;
};

}  // namespace labrun
