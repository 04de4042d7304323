// An Image: one kernel or host function and all that it calls, lowered for the interpreter.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ptx/module.h"
#include "sim/code/address_map.h"
#include "sim/code/lanes.h"
#include "sim/code/object.h"

namespace labrun::sim {

struct Instruction;
enum class Shortcut : std::uint8_t;  // See ops/shortcuts.cpp.
class Warp;

// An index into a warp's register file. Each function has rows of its own in it, and constants and
// special registers have rows too, so that every operand is read the same way.
using RowIndex = std::uint32_t;

// An index into Program::sites, the student's lines. Code in the toolkit's headers has site 0.
using Site = std::uint16_t;

struct Slot {
  RowIndex row = 0;
  bool wide = false;  // The next row holds the high half.
  bool predicate = false;
  bool constant = false;
  bool is_last_use = false;  // Nothing reads this value afterwards.
};

// Executes one instruction in the given lanes.
using Handler = void (*)(Warp& warp, const Instruction& instruction, LaneMask lanes);

// One lane of a rare instruction, on the bits of its operands.
using Scalar = std::uint64_t (*)(const Instruction& instruction, const std::uint64_t* operands);

enum class Flow : std::uint8_t { next, branch, leave };

// Which bits of an instruction's result are unwritten, given that some of its operands' bits are.
enum class Spread : std::uint8_t {
  any,       // All of them.
  halves,    // In a pair of 16-bit values, all of the same half.
  convert,   // All, unless the operand's bits lie above its type.
  pair,      // Each operand makes one half.
  rows,      // Each result is a copy of one operand.
  split,     // Each result is a part of the one operand.
  bits,      // It moves and combines single bits, so trying them as 0 and as 1 tells.
  upwards,   // The same, and all bits above those, as a carry may reach them.
  extremes,  // All, unless the lowest and the highest value that they could make give the same.
  equality,  // The result is unwritten unless the other bits differ.
  select,    // Those of the chosen operand.
  logic,     // The result is unwritten unless the other predicate of `and` or `or` decides it.
  handler,   // The handler sees to it.
};

enum class Rounding : std::uint8_t { nearest, zero, down, up, away };

// What ptxas has made of a load or a store of shared memory, by merging it with its neighbours.
struct Merged {
  std::uint8_t bytes = 0;    // The width of the access that stands for it; 0 if it is as it was.
  bool absorbed = false;     // Another instruction's access does its work.
  bool with_itself = false;  // Its neighbours are its own turns in a loop.
};

struct Instruction {
  static constexpr RowIndex unguarded = ~0U;

  Handler handler = nullptr;
  Shortcut shortcut{};
  RowIndex guard = unguarded;
  LaneMask guard_flip = 0;
  RowIndex result = 0;                 // The row of writes[0], and
  std::array<RowIndex, 3> operands{};  // those of the first reads, where handlers find them fast.
  Site site = 0;
  Flow flow = Flow::next;
  Spread spread = Spread::any;
  std::uint16_t flops = 0;  // For each lane.
  bool counted = true;      // False for jumps, which a GPU's compiler lays out afresh.

  ptx::Type type;
  ptx::Type source_type;
  ptx::Space space = ptx::Space::generic;
  Rounding rounding = Rounding::nearest;
  bool flush_to_zero = false;
  bool saturate = false;
  bool calls = false;       // It calls the routine `variant`.
  bool loads_word = false;  // A plain load, for `load_words`.
  bool updates = false;     // It is an atomic.
  bool adds = false;        // It is an atomic sum.
  bool strong = false;      // Atomic, volatile, or with a memory order such as .relaxed.
  bool read_only = false;   // It loads through the cache that no write brings up to date.
  bool acquires = false;
  bool releases = false;
  bool block_scope = false;  // It synchronises within its block only.
  bool aligned = false;      // A barrier that all threads must reach at this very instruction.
  Merged merged;
  std::uint32_t variant = 0;  // What this means is up to the family of instructions.
  std::uint64_t offset = 0;

  Scalar scalar = nullptr;
  std::vector<Slot> reads;
  std::vector<Slot> writes;
  std::vector<std::uint32_t> targets;  // Of a branch.
  const ptx::Instruction* source = nullptr;
};

// Something in a thread's local memory. Objects overlap: a function's whole frame is one too.
struct LocalObject {
  Object object;
  std::uint32_t offset = 0;
};

struct Routine {
  const ptx::Function* function = nullptr;
  std::uint32_t entry = 0;
  RowIndex first_row = 0;  // Its rows begin with the parameters, and then the results.
  std::uint32_t parameter_rows = 0;
  std::uint32_t result_rows = 0;
  std::uint32_t rows = 0;
  std::vector<RowIndex> predicates;  // Those of its rows that hold one, in order.
  std::vector<Slot> unset;  // Registers that some path reads before any instruction writes them.
  std::uint32_t frame_offset = 0;
  std::uint32_t frame_bytes = 0;
};

enum class Special : std::uint8_t {
  thread,
  block,
  block_size,
  grid_size,
  cluster,
  clusters,
  block_in_cluster,
  cluster_size,
  rank,
  ranks,
  has_clusters,
  lane,
  warp,
  lanes_equal,
  lanes_below,
  lanes_up_to,
  lanes_above,
  lanes_from,
  dynamic_shared_bytes,
  multiprocessors,
  workspace_high,
  managed_low,
  managed_high
};

struct SpecialRow {
  Special special = Special::thread;
  unsigned axis = 0;  // Or the index of a managed variable.
  RowIndex row = 0;
};

struct Image {
  bool host = false;
  bool has_fences = false;        // Or operations that release.
  bool has_system_scope = false;  // A fence or an atomic that the host can take part in.
  bool is_asynchronous = false;   // It has mbarriers, TMA, wgmma or clusters.
  bool uses_wgmma = false;
  bool gives_registers = false;  // It has a setmaxnreg.dec.
  bool maps_blocks = false;      // It takes addresses in the shared memory of other blocks.
  std::vector<Instruction> code;
  std::vector<Routine> routines;  // The entry point comes first.
  std::map<const ptx::Function*, std::uint32_t> routine_of;
  std::uint32_t rows = 0;
  std::vector<std::pair<RowIndex, std::uint32_t>> constants;
  std::vector<SpecialRow> specials;
  std::vector<Object> shared;  // By slot, as are their addresses.
  std::vector<std::uint32_t> shared_starts;
  std::vector<LocalObject> locals;
  std::vector<std::string>
      refusals;  // Why each refused instruction is; empty if it is just unknown.
  std::uint32_t frame_bytes = 0;

  // The shared variable at or near an address of the block's own. It may be past the last.
  std::uint32_t slot_at(std::uint32_t address) const {
    return uses_wgmma ? compact_slot_at(address) : slot_of(address);
  }
  std::uint32_t compact_slot_at(std::uint32_t address) const;
};

// The rows that a parameter of this size takes.
inline std::uint32_t rows_for(std::size_t bytes) {
  return static_cast<std::uint32_t>((bytes + 3) / 4);
}

}  // namespace labrun::sim
