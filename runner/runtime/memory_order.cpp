#include "runtime/memory_order.h"

#include <algorithm>
#include <cstring>

#include "runtime/fault.h"
#include "sim/code/program.h"

namespace labrun::runtime {
namespace {

// One place that a step names.
struct Use {
  Address first = 0;
  std::string_view work;
  bool writes = false;
  std::size_t row_bytes = 0;  // 0 for a kernel, of which only a pointer is known.
  std::size_t rows = 1;
  std::size_t pitch = 0;
};

std::vector<Use> uses_of(const Action& action) {
  if (const auto* copy = std::get_if<Copy>(&action)) {
    return {{copy->from, "copy", false, copy->bytes, copy->rows, copy->from_pitch},
            {copy->to, "copy", true, copy->bytes, copy->rows, copy->to_pitch}};
  }
  if (const auto* fill = std::get_if<Fill>(&action)) {
    return {{fill->to, "memset", true, fill->bytes, fill->rows, fill->pitch}};
  }
  std::vector<Use> uses;
  if (const auto* launch = std::get_if<Launch>(&action)) {
    for (std::size_t at = 0; at + sizeof(Address) <= launch->arguments.size();
         at += sizeof(Address)) {
      std::memcpy(&uses.emplace_back(Use{.work = "kernel"}).first, &launch->arguments[at],
                  sizeof(Address));
    }
  }
  return uses;
}

}  // namespace

void note_uses(MemoryMap& memory, const Step& step, std::uint32_t index,
               const StreamOrder::Progress& before) {
  for (const Use& use : uses_of(step.action)) {
    Region* region = memory.near(use.first);
    if (region == nullptr ||
        use.first - region->allocation.address >= region->allocation.buffer.bytes) {
      continue;
    }
    if (region->allocated_at && !has_passed(before, *region->allocated_at)) {
      fail(FindingKind::race,
           "This {} uses {}, but its stream does not wait for that cudaMallocAsync, so the memory "
           "may not be there yet. Use the same stream, or record an event after the allocation "
           "and wait for it with cudaStreamWaitEvent.",
           use.work, region->name());
    }
    PendingAccess transit{{step.stream, index}, use.work, step.where, use.writes};
    region->last_uses[step.stream] = transit;
    if (region->is_shared() && use.row_bytes != 0) {
      transit.ranges = {{use.first, use.first + extent_of(use.row_bytes, use.rows, use.pitch)}};
      transit.pitch = use.pitch;
      transit.row_bytes = use.row_bytes;
      region->transits.push_back(std::move(transit));
    }
  }
}

void note_footprint(MemoryMap& memory, const Step& step, Footprint footprint) {
  if (Region* region = memory.near(footprint.ranges.front().first)) {
    // In a loop of launches, the latest stands for those before it.
    std::erase_if(region->transits, [&](const PendingAccess& earlier) {
      const auto is_same = [](AddressRange one, AddressRange other) {
        return one.first == other.first && one.end == other.end;
      };
      return earlier.point.stream == step.stream && earlier.point.step < footprint.step &&
             earlier.where == step.where && earlier.writes == footprint.writes &&
             std::ranges::equal(earlier.ranges, footprint.ranges, is_same);
    });
    region->transits.push_back({{step.stream, footprint.step},
                                "kernel",
                                step.where,
                                footprint.writes,
                                std::move(footprint.ranges)});
  }
}

void require_unused(const Region& region, const StreamOrder::Progress& done, bool in_stream) {
  const std::string_view remedy =
      in_stream ? "cudaFreeAsync waits only for its own stream: let that stream wait for the other "
                  "with an event and cudaStreamWaitEvent."
                : "cudaFree does not wait when the memory is from cudaMallocAsync: use "
                  "cudaFreeAsync in that stream, or call cudaStreamSynchronize first.";
  for (const auto& [stream, use] : region.last_uses) {
    if (!has_passed(done, use.point)) {
      fail(FindingKind::race, "This frees {} while the {} on {} may still be using it. {}",
           region.name(), use.work, sim::line_text(use.where), remedy);
    }
  }
  if (in_stream && region.allocated_at && !has_passed(done, *region.allocated_at)) {
    fail(FindingKind::race, "This frees {}, which another stream may not have allocated yet. {}",
         region.name(), remedy);
  }
}

void require_no_transit(const Region& region, const StreamOrder::Progress& done, Address address,
                        std::size_t bytes, bool reads) {
  for (const PendingAccess& transit : region.transits) {
    if ((transit.writes || !reads) && transit.touches(address, bytes) &&
        !has_passed(done, transit.point)) {
      fail(FindingKind::race,
           "This line {0} {1} while the {2} on {3} may still be {4} it. Wait for that {2} "
           "first, with cudaDeviceSynchronize, or with cudaStreamSynchronize on its stream.",
           reads ? "reads" : "writes", region.name(), transit.work, sim::line_text(transit.where),
           transit.writes ? "writing" : "reading");
    }
  }
}

}  // namespace labrun::runtime
