// The instructions on an mbarrier. Its state is kept beside the shared memory, whose eight bytes
// hold a mark that shows whether they have been overwritten.
#include "sim/ops/mbarrier.h"

#include <fmt/core.h>

#include <cstring>

#include "sim/ops/lanewise.h"
#include "sim/ops/memory.h"
#include "support/wording.h"

namespace labrun::sim {
namespace {

constexpr std::uint64_t mbarrier_mark = 0x7265'6972'7261'626d;
constexpr std::uint32_t most_in_a_phase = (1 << 20) - 1;  // Arrivals, or bytes.

// The reads are the address, in two, and a number. These are flags in `variant`.
constexpr std::size_t number_operand = 2;
constexpr std::uint32_t expects_bytes = 1;  // The number is of bytes, and the arrival is one.
constexpr std::uint32_t drops_out = 2;
constexpr std::uint32_t takes_parity = 1;
constexpr std::uint32_t keeps_count = 1;  // .noinc

std::uint32_t number_in(const Warp& warp, const Instruction& instruction, unsigned lane) {
  return warp.rows[instruction.reads[number_operand].row][lane];
}

// Its region is null after a finding.
Place place_of_mbarrier(Warp& warp, const Instruction& instruction, unsigned lane,
                        Address address) {
  const Place place = place_of(warp, address);
  if (place.owner == nullptr) {
    abort_lane(
        warp, FindingKind::out_of_bounds, instruction, lane,
        id_of(address) == shared_window_id && warp.grid.image.maps_blocks
            ? fmt::format(
                  "names an mbarrier in no block of its cluster, whose size is {}. Check the rank.",
                  warp.block.cluster.blocks.size())
            : "names an mbarrier that is not in shared memory. Declare it __shared__, and give "
              "inline PTX its address from __cvta_generic_to_shared.");
  } else if (place.offset < 0 || place.offset + 8 > place.region->object.bytes) {
    abort_lane(
        warp, FindingKind::out_of_bounds, instruction, lane,
        fmt::format("names an mbarrier at byte {} of {}, which has {} bytes. Check the barrier's "
                    "index, and the bytes of shared memory that the launch asks for.",
                    place.offset, place.region->object.name, place.region->object.bytes));
  } else if (address % 8 != 0) {
    abort_lane(warp, FindingKind::misaligned, instruction, lane,
               "names an mbarrier that does not start at a multiple of 8 bytes. Declare it as a "
               "uint64_t.");
  } else {
    return place;
  }
  return {};
}

// Calls visit(barrier, lanes) for the lanes that name each barrier.
template <class Visit>
void for_each_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes,
                       const Visit& visit) {
  lanes = has_known_operands(warp, instruction, lanes, instruction.reads.size()) ? lanes : 0;
  while (lanes != 0 && !warp.machine.stopped) {
    const Address address = whole_address(warp, instruction, 0, first_lane(lanes));
    LaneMask group = 0;
    for (const unsigned lane : Lanes{lanes}) {
      group |= whole_address(warp, instruction, 0, lane) == address ? lane_bit[lane] : 0;
    }
    lanes &= ~group;
    if (Mbarrier* const barrier = mbarrier_at(warp, instruction, first_lane(group), address)) {
      visit(*barrier, group);
    }
  }
}

void set_up_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const unsigned lane : Lanes{has_known_operands(warp, instruction, lanes, 3) ? lanes : 0}) {
    const Address address = whole_address(warp, instruction, 0, lane);
    const auto [region, owner, offset] = place_of_mbarrier(warp, instruction, lane, address);
    const std::uint32_t count = number_in(warp, instruction, lane);
    if (region == nullptr) {
      return;
    }
    if (count == 0 || count > most_in_a_phase) {
      abort_lane(
          warp, FindingKind::barrier_divergence, instruction, lane,
          fmt::format(
              "sets up an mbarrier for {} arrivals. The count must be from 1 to {}: a barrier that "
              "only waits for bytes still needs the one arrival that expects them.",
              static_cast<std::int32_t>(count), most_in_a_phase));
      return;
    }
    std::memcpy(region->data.data() + offset, &mbarrier_mark, sizeof mbarrier_mark);
    if (!region->marks.empty()) {
      std::fill_n(region->marks.begin() + offset, sizeof mbarrier_mark, is_written);
    }
    const auto own = static_cast<std::uint32_t>(address);
    Mbarrier& barrier = owner->mbarriers[own] = {.block = owner,
                                                 .region = region,
                                                 .offset = static_cast<std::uint32_t>(offset),
                                                 .address = own,
                                                 .set_up = warp.site(instruction),
                                                 .count = count,
                                                 .pending = count};
    warp.machine.notify<&Observer::on_mbarrier>(warp, instruction, lane_bit[lane], barrier,
                                                BarrierUse::set_up);
  }
}

// The program's own destructors may do this in several threads, so it is never an error.
void invalidate_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    const Place place =
        place_of_mbarrier(warp, instruction, lane, whole_address(warp, instruction, 0, lane));
    if (place.region != nullptr) {
      std::memset(place.region->data.data() + place.offset, 0, sizeof mbarrier_mark);
    }
  }
}

void add_expected_bytes(Mbarrier& barrier, std::uint32_t bytes, Site site) {
  barrier.current.expected_bytes += bytes;
  barrier.current.expectation = site;
}

// `variant` is 1 for complete_tx, and 0 for expect_tx.
void count_bytes(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for_each_mbarrier(warp, instruction, lanes, [&](Mbarrier& barrier, LaneMask group) {
    warp.machine.notify<&Observer::on_mbarrier>(warp, instruction, group, barrier,
                                                BarrierUse::expect);
    for (const unsigned lane : Lanes{group}) {
      if (instruction.variant == 0) {
        add_expected_bytes(barrier, number_in(warp, instruction, lane), warp.site(instruction));
      } else {
        barrier.current.landed_bytes += number_in(warp, instruction, lane);
        barrier.current.copy = warp.site(instruction);
      }
      barrier.end_phase_if_ready();
    }
  });
}

void report_extra_arrival(Warp& warp, const Instruction& instruction, unsigned lane,
                          const Mbarrier& barrier) {
  report_asynchronous(
      warp.block, FindingKind::barrier_divergence, warp.site(instruction),
      fmt::format(
          "This is more arrivals than {} counts: {} sets it up for {} in each phase, and {} makes "
          "another before the phase has ended. Let only as many threads arrive as the count says, "
          "as with `if (threadIdx.x == 0)`, and wait for one phase before you arrive in the next.",
          barrier.name(), warp.machine.line_text(barrier.set_up),
          counted(static_cast<std::uint64_t>(barrier.count), "arrival"),
          warp.grid.thread_text(warp.thread(lane))),
      barrier.set_up);
  warp.machine.stopped = true;
  warp.interrupt();
}

void arrive_at_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Site site = warp.site(instruction);
  const bool expects = (instruction.variant & expects_bytes) != 0;
  for_each_mbarrier(warp, instruction, lanes, [&](Mbarrier& barrier, LaneMask group) {
    warp.machine.notify<&Observer::on_mbarrier>(warp, instruction, group, barrier,
                                                BarrierUse::arrive);
    for (const unsigned lane : Lanes{group}) {
      const std::uint32_t number = number_in(warp, instruction, lane);
      const std::uint32_t arrivals = expects ? 1 : number;
      if (arrivals > barrier.pending) {
        report_extra_arrival(warp, instruction, lane, barrier);
        return;
      }
      for (const Slot& state : instruction.writes) {
        write_lane(
            warp, state, lane,
            std::uint64_t{barrier.phase} << 32 | static_cast<std::uint32_t>(barrier.pending));
        warp.marks.set(state, lane_bit[lane], {});
      }
      if (expects) {
        add_expected_bytes(barrier, number, site);
      }
      barrier.early_arrival = barrier.phases_seen < barrier.phase && arrivals == barrier.pending
                                  ? site
                                  : barrier.early_arrival;
      barrier.count -= (instruction.variant & drops_out) != 0 ? arrivals : 0;
      barrier.pending -= arrivals;
      barrier.current.arrival = site;
      barrier.end_phase_if_ready();
    }
  });
}

void arrive_after_copies(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for_each_mbarrier(warp, instruction, lanes, [&](Mbarrier& barrier, LaneMask group) {
    const std::uint32_t operation = ++warp.machine.async_operations;
    warp.machine.notify<&Observer::on_mbarrier>(warp, instruction, group, barrier,
                                                BarrierUse::arrive);
    warp.machine.notify<&Observer::on_copies_to_barrier>(warp, group, barrier, operation);
    barrier.pending += instruction.variant == keeps_count ? 0 : lane_count(group);
    barrier.start(
        {.operation = operation, .arrivals = lane_count(group), .site = warp.site(instruction)});
  });
}

// A first try fails unless the phase has ended. A second lets the barrier's work land, and then
// sleeps for as long as other threads can run.
void try_to_pass(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for_each_mbarrier(warp, instruction, lanes, [&](Mbarrier& barrier, LaneMask group) {
    const auto passing = [&] {
      LaneMask passed = 0;
      for (const unsigned lane : Lanes{group}) {
        const std::uint64_t number = read_lane(warp, instruction.reads[number_operand], lane);
        const std::uint64_t phase = instruction.variant == takes_parity ? number : number >> 32;
        passed |= (phase ^ barrier.phase) % 2 != 0 ? lane_bit[lane] : 0;
      }
      return passed;
    };
    if ((group & warp.has_tried & ~passing()) != 0) {
      barrier.land();
    }
    const LaneMask passed = passing();
    const LaneMask sleeping = group & ~passed & warp.has_tried;
    write_predicate(warp, instruction.result, passed, group & ~sleeping);
    warp.marks.set(instruction.writes[0], group & ~sleeping, {});
    warp.has_tried = merge(warp.has_tried, ~passed, group);
    warp.machine.notify<&Observer::on_mbarrier>(
        warp, instruction, passed != 0 ? passed : group, barrier,
        passed != 0 ? BarrierUse::pass : BarrierUse::expect);
    if (passed != 0) {
      barrier.note_passed(warp, passed, warp.site(instruction));
      warp.count(instruction, &Counters::mbarrier_waits);
    }
    if (sleeping != 0) {
      warp.wait_to_repeat(sleeping, Wait::mbarrier, barrier.address);
    }
  });
  warp.switch_path();
}

void decode_mbarrier_arrival(Decoder& decoder, bool drops) {
  Instruction& out = decoder.out;
  decoder.take("noComplete");
  out.variant = (decoder.take("expect_tx") ? expects_bytes : 0) | (drops ? drops_out : 0);
  const std::size_t address = decoder.operand(0).kind == ptx::Operand::Kind::address ? 0 : 1;
  if (address == 1 && decoder.operand(0).name != "_") {
    decoder.write(0, ptx::b64);
  }
  decoder.read_whole_address(address, out.space);
  out.reads.push_back(decoder.operand_count() > address + 1
                          ? decoder.source_slot(decoder.operand(address + 1), ptx::b32)
                          : decoder.symbols().linker().constant(1, false));
  out.handler = arrive_at_mbarrier;
}

void decode_mbarrier(Decoder& decoder) {
  enum Form : std::uint32_t {
    expect_tx,
    complete_tx,
    init,
    inval,
    test_wait,
    try_wait,
    pending_count,
    arrive_plainly,
    arrive_drop
  };
  Instruction& out = decoder.out;
  const std::uint32_t form =
      decoder.take_one({"expect_tx", "complete_tx", "init", "inval", "test_wait", "try_wait",
                        "pending_count", "arrive", "arrive_drop"});
  if (!take_memory_order(decoder)) {
    out.acquires = out.releases = true;
  }
  decoder.symbols().linker().image().has_fences = true;
  out.space = decoder.take_space();
  decoder.take_type();
  if (form == pending_count) {
    decoder.operands(ptx::b32, {ptx::b64});
    use_scalar(decoder, [](const Instruction&, const std::uint64_t* state) { return *state; });
    return;
  }
  out.spread = Spread::handler;
  if (form >= arrive_plainly) {
    decode_mbarrier_arrival(decoder, form == arrive_drop);
  } else if (form >= test_wait) {
    out.variant = decoder.take("parity") ? takes_parity : 0;
    decoder.write(0, ptx::pred);
    decoder.read_whole_address(1, out.space);
    decoder.read(2, out.variant == takes_parity ? ptx::b32 : ptx::b64);
    out.handler = try_to_pass;
  } else {
    decoder.read_whole_address(0, out.space);
    if (form != inval) {
      decoder.read(1, ptx::b32);
    }
    out.variant = form;
    out.handler = form == init    ? set_up_mbarrier
                  : form == inval ? invalidate_mbarrier
                                  : count_bytes;
  }
}

}  // namespace

Address whole_address(const Warp& warp, const Instruction& instruction, std::size_t first,
                      unsigned lane) {
  const Slot& base = instruction.reads[first];
  return address_in(&warp.rows[base.row], read_lane(warp, instruction.reads[first + 1], lane),
                    base.wide ? ptx::Space::generic : ptx::Space::shared, lane);
}

Address in_block(const Warp& warp, Address shared, unsigned rank) {
  const std::uint32_t own = static_cast<std::uint32_t>(shared) % block_address_step;
  return (shared >> 32 << 32) + own +
         (rank == warp.block.rank ? 0 : (rank + 1) * block_address_step);
}

void abort_lane(Warp& warp, FindingKind kind, const Instruction& instruction, unsigned lane,
                const std::string& what) {
  if (!warp.machine.has_error()) {
    warp.fail(kind, instruction, lane, what);
  }
  warp.machine.stop_for(kind);
  warp.interrupt();
}

bool has_known_operands(Warp& warp, const Instruction& instruction, LaneMask lanes,
                        std::size_t reads) {
  for (const Slot& slot : std::span(instruction.reads).first(warp.marks.any() ? reads : 0)) {
    if (const Mark mark = warp.marks.of(slot, lanes); mark.lanes != 0) {
      warp.machine.unwritten.report_use(mark, warp.site(instruction),
                                        "is used in an address, a count or a phase");
      warp.machine.stopped = true;
      warp.interrupt();
      return false;
    }
  }
  return true;
}

Mbarrier* mbarrier_at(Warp& warp, const Instruction& instruction, unsigned lane, Address address) {
  Block* const owner = place_of(warp, address).owner;
  return mbarrier_in(owner != nullptr ? *owner : warp.block, warp, instruction, lane, address);
}

Mbarrier* mbarrier_in(Block& block, Warp& warp, const Instruction& instruction, unsigned lane,
                      Address address) {
  const Place place = place_of_mbarrier(warp, instruction, lane, address);
  if (place.region == nullptr) {
    return nullptr;
  }
  const Region* const region =
      &block.shared[static_cast<std::size_t>(place.region - place.owner->shared.data())];
  const auto own = static_cast<std::uint32_t>(address);
  const auto found =
      block.mbarriers.find(place.owner == &warp.block ? own : own % block_address_step);
  if (found == block.mbarriers.end()) {
    const std::string name =
        Mbarrier{.region = region, .offset = static_cast<std::uint32_t>(place.offset)}.name();
    abort_lane(
        warp, FindingKind::uninitialized_read, instruction, lane,
        fmt::format("uses {}{} before it is set up. One thread must run mbarrier.init (for a "
                    "cuda::barrier, init), and then all must pass {} before any of them uses it.",
                    name, &block == &warp.block ? "" : " in another block",
                    &block == &warp.block ? "__syncthreads()" : "a barrier of the cluster"));
    return nullptr;
  }
  if (std::memcmp(region->data.data() + place.offset, &mbarrier_mark, sizeof mbarrier_mark) != 0) {
    abort_lane(warp, FindingKind::out_of_bounds, instruction, lane,
               fmt::format("uses {}, which has been overwritten or invalidated since {} set it up. "
                           "Check that no tile overlaps it in shared memory.",
                           found->second.name(), warp.machine.line_text(found->second.set_up)));
    return nullptr;
  }
  return &found->second;
}

void decode_arrival_of_copies(Decoder& decoder) {
  decoder.out.variant = decoder.take("noinc") ? keeps_count : 0;
  decoder.out.releases = true;
  decoder.take_type();
  decoder.read_whole_address(0, decoder.take_space());
  decoder.out.handler = arrive_after_copies;
}

std::span<const Opcode> mbarrier_opcodes() {
  static constexpr Opcode opcodes[] = {{"mbarrier", decode_mbarrier}};
  return opcodes;
}

}  // namespace labrun::sim
