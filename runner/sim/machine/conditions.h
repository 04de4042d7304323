// The choices that CUDA leaves to the hardware, and that right code cannot count on. Running a case
// again under other conditions shows whether it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "model/device.h"
#include "model/finding.h"

namespace labrun::sim {

// The most memory that one case may allocate on the simulator.
inline constexpr std::size_t max_simulated_bytes = std::size_t{32} << 20;

// An instruction budget that is never spent.
inline constexpr std::uint64_t no_budget = std::uint64_t{1} << 62;

enum class Mode {
  run,    // Values only. An illegal access still stops the kernel with a finding.
  check,  // Also finds races, unwritten values, and misused barriers and shuffles.
  count,  // Also fills in a Profile.
};

// They are for check mode, in which several blocks take turns at each access to shared data.
enum class Schedule {
  last_block_first,
  // Blocks go in order. A volatile or relaxed load gets an old value wherever that is allowed.
  last_warp_first,
  in_order,  // So kernels print in the order that their authors expect.
};

// How far the running launch has come.
struct Progress {
  std::uint64_t blocks_done = 0;
  std::uint64_t blocks = 0;
  SourceLine where;  // One of its warps is here.
};

struct Conditions {
  DeviceProperties card;
  Schedule schedule = Schedule::last_block_first;
  // Every byte of what nothing has written. If none is given, the bytes differ.
  std::optional<std::byte> leftover = poison_byte;
  std::size_t memory_limit = max_simulated_bytes;
  std::uint64_t most_instructions = no_budget;  // If that is less than the usual budget.
  // If given, a case of any size can be tried: only so many blocks of a launch run, each as far as
  // known values take it. Whatever other blocks may write is unknown. Needs check mode.
  std::optional<unsigned> sampled_blocks;
  // A whole program, unlike a case, may start any number of threads and print any amount. It goes
  // on to its end after an error, and gets back the memory that it frees.
  bool whole_program = false;
  // If given, is called every few milliseconds of a launch. It may take findings and printed text.
  std::function<void(const Progress&)> on_progress;
};

// The largest number that was put into 16 bits or fewer, which may have been meant or not.
struct Narrowing {
  std::int32_t value = 0;
  SourceLine where;
};

// What a run has seen that other conditions might make wrong.
struct Doubts {
  bool order = false;  // Threads learn of each other through atomics or volatile accesses.
  bool leftovers =
      false;  // An unwritten value decides a branch or where to read, or is in an output.
  bool leftovers_in_output = false;
  bool alignment = false;  // A misaligned access to a local array, if that stays in memory.
  bool waits_for_room =
      false;  // At the end, all resident blocks polled and others had yet to start.
  Narrowing narrowed;
};

}  // namespace labrun::sim
