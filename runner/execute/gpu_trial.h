// One trial on a GPU: its buffers, and what they should hold afterwards.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "execute/executable.h"
#include "gpu/gpu_device.h"
#include "gpu/harness.h"

namespace labrun {

// What all the trials of one check share.
struct GpuBench {
  GpuBench(const DeviceProperties& properties, const GpuOrder& order);

  DeviceProperties device;
  const Problem& problem;
  gpu::Harness harness;
  Executable reference;
  gpu::Module reference_module;
};

// One call of a `solve`, with the scratch memory that replaying its Plan needs.
struct GpuRun {
  std::unique_ptr<gpu::GpuDevice> device;
  Plan plan;
};

class GpuTrial {
 public:
  // Makes the inputs and runs the reference. Needs nothing of the student's.
  GpuTrial(GpuBench& bench, const Trial& trial);

  // Runs the student's `solve` and verifies what it leaves.
  TrialReport check(const Executable& student, gpu::Module& module);

  // Removes every trace of the runs so far, the reference's too.
  void reset();

  // Puts large buffers in other physical places, within a quarter of the free memory. They need a
  // `reset` afterwards.
  void move_buffers();

  // Guard zones, inputs and outputs, after a run of the student's Plan.
  std::vector<Finding> verify();

  const Trial& trial() const { return trial_; }
  const std::vector<Allocation>& allocations() const { return allocations_; }
  const GpuRun& reference_run() const { return reference_run_; }
  const GpuRun& student_run() const { return student_run_; }

 private:
  // What is remembered about one buffer, as far as its role needs it.
  struct Record {
    gpu::Bits checksum = 0;
    std::optional<gpu::Memory> initial;
    std::optional<gpu::Memory> expected;
  };

  std::unique_ptr<gpu::GpuDevice> make_device(gpu::Module& module, double seconds) const;
  void make_inputs();
  std::vector<Finding> verify_output(std::size_t index);
  Bytes contents(std::size_t index, Stage stage, std::size_t offset, std::size_t most_bytes);

  GpuBench& bench_;
  const Trial& trial_;
  std::vector<Argument> arguments_;
  std::vector<std::unique_ptr<gpu::Block>> blocks_;
  std::vector<Allocation> allocations_;
  std::vector<Record> records_;
  GpuRun reference_run_;
  GpuRun student_run_;
  int moves_ = 0;
  std::size_t room_to_move_ = 0;  // For all the buffers together.
};

}  // namespace labrun
