// How a Warp is set up: its constants, special registers and local memory.
#include "sim/machine/block.h"

namespace labrun::sim {
namespace {

std::uint32_t along(const Dim3& value, unsigned axis) {
  return axis == 0 ? value.x : axis == 1 ? value.y : value.z;
}

}  // namespace

Warp::Warp(Block& owner, unsigned index_in_block, LaneMask threads)
    : machine(owner.grid.machine),
      grid(owner.grid),
      block(owner),
      index(index_in_block),
      existing(threads),
      stack{.space = ptx::Space::local},
      code_(grid.image.code.data()),
      next_(code_),
      register_file_(grid.image.rows + 1) {
  rows = register_file_.data();
  for (const auto& [row, value] : grid.image.constants) {
    rows[row].fill(value);
  }
  for (const SpecialRow& special : grid.image.specials) {
    fill_special(special);
  }
}

void Warp::fill_special(const SpecialRow& special) {
  const auto value_in = [&](unsigned lane) -> std::uint64_t {
    const Launch& launch = grid.launch;
    switch (special.special) {
      case Special::thread:
        return along(coordinates_in(launch.block, index * warp_size + lane), special.axis);
      case Special::block:
      case Special::cluster:
        return 0;  // Set for each block in turn.
      case Special::block_size:
        return along(launch.block, special.axis);
      case Special::grid_size:
        return along(launch.grid, special.axis);
      case Special::clusters:
        return along(grid.clusters(), special.axis);
      case Special::block_in_cluster:
        return along(coordinates_in(launch.cluster, block.rank), special.axis);
      case Special::cluster_size:
        return along(launch.cluster, special.axis);
      case Special::rank:
        return block.rank;
      case Special::ranks:
        return launch.cluster.count();
      case Special::has_clusters:
        return launch.cluster.count() > 1 || grid.image.routines[0].function->cluster[0] != 0
                   ? all_lanes
                   : 0;
      case Special::lane:
        return lane;
      case Special::warp:
        return index;
      case Special::lanes_equal:
        return lane_bit[lane];
      case Special::lanes_below:
        return lowest_lanes(lane);
      case Special::lanes_up_to:
        return lowest_lanes(lane + 1);
      case Special::lanes_above:
        return ~lowest_lanes(lane + 1);
      case Special::lanes_from:
        return ~lowest_lanes(lane);
      case Special::dynamic_shared_bytes:
        return launch.dynamic_shared_bytes;
      case Special::multiprocessors:
        return static_cast<std::uint64_t>(machine.conditions.card.multiprocessors);
      case Special::workspace_high:
        return launch.cooperative ? address_of(grid_workspace_id) >> 32 : 0;
      case Special::managed_low:
      case Special::managed_high:
        break;
    }
    const Address address =
        machine.environment->managed_variable(machine.program->variables[special.axis]->name);
    return special.special == Special::managed_low ? address : address >> 32;
  };
  for (const unsigned lane : Lanes{existing}) {
    rows[special.row][lane] = static_cast<std::uint32_t>(value_in(lane));
  }
}

void Warp::start() {
  first_thread_ = block.index << thread_bits | index * warp_size;
  live = existing;
  paths.assign({Path{.lanes = existing}});
  last_poll_ = 0;
  has_tried = at_cluster_barrier = owes_cluster_wait = registers_asked = 0;
  marks.clear();
  for (const SpecialRow& special : grid.image.specials) {
    if (special.special == Special::block || special.special == Special::cluster) {
      const Dim3 unit = special.special == Special::block ? Dim3() : grid.launch.cluster;
      rows[special.row].fill(along(coordinates_in(grid.launch.grid, block.index), special.axis) /
                             along(unit, special.axis));
    }
  }
  enter(grid.contexts[0], existing);
}

void Warp::enter(const Context& callee, LaneMask entering) {
  const Routine& routine = grid.image.routines[callee.routine];
  for (const Slot& slot : routine.unset) {
    if (!slot.predicate) {
      Row leftovers;
      machine.memory.fill_with_leftovers(std::as_writable_bytes(std::span(leftovers)));
      commit(rows[slot.row], leftovers, entering);
    }
    if (machine.checking()) {
      marks.set(slot.row, entering, {entering, unset_register});
    }
  }
  if (routine.frame_bytes == 0) {
    return;
  }
  const std::size_t stride = grid.image.frame_bytes;
  const std::size_t level_bytes = stride * lane_count(existing);
  stack.data.resize(std::max(stack.data.size(), level_bytes * (callee.recursion + 1)));
  for (const unsigned lane : Lanes{entering}) {
    machine.memory.wipe(stack,
                        level_bytes * callee.recursion + stride * lane + routine.frame_offset,
                        routine.frame_bytes);
  }
}

}  // namespace labrun::sim
