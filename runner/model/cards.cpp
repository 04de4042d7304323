#include "model/cards.h"

#include <array>

#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {
namespace {

// From the CUDA programming guide's table of technical specifications per compute capability.
struct Capability {
  int major = 0;
  int minor = 0;
  int threads_per_multiprocessor = 0;
  int blocks_per_multiprocessor = 0;
  int shared_kib_per_multiprocessor = 0;
  int reserved_shared_kib = 0;  // What the system takes in each block.
};

constexpr Capability turing{7, 5, 1024, 16, 64, 0};
constexpr Capability ampere_a100{8, 0, 2048, 32, 164, 1};
constexpr Capability ampere_rtx{8, 6, 1536, 16, 100, 1};
constexpr Capability ada{8, 9, 1536, 24, 100, 1};
constexpr Capability hopper{9, 0, 2048, 32, 228, 1};

// As the driver reports them for each model.
struct Model {
  int multiprocessors = 0;
  int l2_kib = 0;
  int clock_mhz = 0;
  int memory_clock_mhz = 0;
  int memory_bus_bits = 0;
  std::uint64_t memory_mib = 0;
};

DeviceProperties properties_of(const char* name, const Capability& capability, const Model& model) {
  const int shared_bytes = capability.shared_kib_per_multiprocessor << 10;
  const int reserved_bytes = capability.reserved_shared_kib << 10;
  return {.name = name,
          .major = capability.major,
          .minor = capability.minor,
          .multiprocessors = model.multiprocessors,
          .max_threads_per_block = 1024,
          .max_threads_per_multiprocessor = capability.threads_per_multiprocessor,
          .max_blocks_per_multiprocessor = capability.blocks_per_multiprocessor,
          .registers_per_block = 65536,
          .registers_per_multiprocessor = 65536,
          .shared_bytes_per_block = max_static_shared_bytes,
          .shared_bytes_per_block_opt_in = shared_bytes - reserved_bytes,
          .shared_bytes_per_multiprocessor = shared_bytes,
          .reserved_shared_bytes_per_block = reserved_bytes,
          .l2_bytes = model.l2_kib << 10,
          .clock_khz = model.clock_mhz * 1000,
          .memory_clock_khz = model.memory_clock_mhz * 1000,
          .memory_bus_bits = model.memory_bus_bits,
          .memory_bytes = model.memory_mib << 20};
}

}  // namespace

std::span<const Card> cards() {
  static const std::array<Card, 6> all{{
      {"h100",
       properties_of("NVIDIA H100 80GB HBM3", hopper, {132, 51200, 1980, 2619, 5120, 81559})},
      {"a100",
       properties_of("NVIDIA A100-SXM4-40GB", ampere_a100, {108, 40960, 1410, 1215, 5120, 40960})},
      {"l4", properties_of("NVIDIA L4", ada, {58, 49152, 2040, 6251, 192, 22518})},
      {"t4", properties_of("Tesla T4", turing, {40, 4096, 1590, 5001, 256, 15360})},
      {"rtx3060",
       properties_of("NVIDIA GeForce RTX 3060", ampere_rtx, {28, 2304, 1777, 7501, 192, 12288})},
      {"rtx4090",
       properties_of("NVIDIA GeForce RTX 4090", ada, {128, 73728, 2520, 10501, 384, 24564})},
  }};
  return all;
}

const Card& card_named(std::string_view typed) {
  std::string key = lower_case(typed);
  std::erase_if(key, [](char each) { return each == ' ' || each == '-' || each == '_'; });
  for (const Card& card : cards()) {
    if (card.key == key) {
      return card;
    }
  }
  throw Error("there is no card '{}'. Choose the nearest of {}.", typed,
              joined(cards(), ", ", &Card::key));
}

const DeviceProperties& course_card() {
  return cards().front().properties;
}

}  // namespace labrun
