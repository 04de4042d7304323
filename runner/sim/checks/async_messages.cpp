#include <fmt/core.h>

#include "sim/checks/async_work.h"

namespace labrun::sim {
namespace {

using WorkEngine = AsyncAccess::Engine;

std::string what_it_does(const Toucher& toucher) {
  if (toucher.engine == WorkEngine::wgmma) {
    return "This wgmma reads " + toucher.element;
  }
  if (toucher.engine) {
    return fmt::format("This copy {} {}", toucher.writes ? "overwrites" : "reads", toucher.element);
  }
  return fmt::format("This {} {}, in {},", toucher.writes ? "overwrites" : "reads", toucher.element,
                     toucher.warp.grid.thread_text(toucher.warp.thread(toucher.lane)));
}

// Why a thread does not know that a copy which reports to a barrier has landed.
Blame cause_at_barrier(const AsyncWork& copy, const Toucher& later) {
  const Machine& machine = later.warp.machine;
  const Mbarrier& barrier = *copy.barrier;
  const std::string name = barrier.name();
  if (barrier.block != &later.warp.block) {
    return {later.site, fmt::format("The copy is over only when the other block has waited for {}, "
                                    "and a barrier has then told this one.",
                                    name)};
  }
  if (later.engine == WorkEngine::tma && later.writes) {
    return {later.site,
            "A stage can be filled again only after its readers have waited for it and used it. "
            "Check the stage's index, and wait for its release first."};
  }
  const Mbarrier::Seen& seen = barrier.seen[later.warp.index];
  if (!has_lane(seen.lanes, later.lane)) {
    return {
        later.site,
        has_lane(later.warp.has_tried, later.lane)
            ? "A try_wait or test_wait can return false: repeat it in a loop until it returns true."
            : fmt::format("The copy reports to {}, so every thread that uses the tile must first "
                          "wait for that barrier. __syncthreads() alone does not wait for a copy.",
                          name)};
  }
  std::int64_t late_bytes = 0;
  for (const Landing& landing : barrier.in_flight) {
    late_bytes += landing.bytes;
  }
  const PhaseRecord& ended = barrier.previous;
  if (!copy.has_landed && late_bytes != 0 &&
      (seen.phases > copy.phase ||
       (barrier.pending == barrier.count && ended.expected_bytes == 0))) {
    return {
        ended.expectation != 0 ? ended.expectation : ended.arrival,
        fmt::format("The wait on {} passes too soon: the phase of {} expects {} bytes on {}, but "
                    "its copies bring {}. Expect the bytes of all of them, with expect_tx, no "
                    "later than the arrival.",
                    machine.line_text(seen.site), name, ended.expected_bytes,
                    machine.line_text(ended.expectation != 0 ? ended.expectation : ended.arrival),
                    ended.landed_bytes + late_bytes)};
  }
  return {later.site,
          fmt::format("The thread's latest wait for {}, on {}, was for an earlier phase. Either a "
                      "wait for this phase is missing, or the copy starts too soon: it must wait "
                      "until every reader has released the stage.",
                      name, machine.line_text(seen.site))};
}

std::string cause_in_group(const AsyncWork& work, const Toucher& later) {
  const Machine& machine = later.warp.machine;
  if (work.engine == WorkEngine::wgmma) {
    return "A tile is free only when every warpgroup that reads it has got past a wgmma.wait_group "
           "that covers its wgmma, and a barrier has then told this thread so. A wait for N leaves "
           "the latest N groups running, and an mbarrier's count must take in every consumer.";
  }
  if (later.engine == WorkEngine::tma && later.writes && work.touch != Touch::read) {
    return "Two copies store to the same place, so check the position that each is given. If that "
           "is meant, wait for the first with cp.async.bulk.wait_group (with no .read).";
  }
  if (!work.witnesses.empty()) {
    return fmt::format(
        "It is waited for on {}, but nothing tells this thread so. Put a barrier, such as "
        "__syncthreads(), after that wait.",
        machine.line_text(work.witnesses[0].site));
  }
  return fmt::format(
      "The thread that started it must {}wait for it with cp.async.bulk.wait_group{}. A wait for N "
      "leaves the latest N groups running.",
      work.is_committed ? "" : "commit it and ",
      work.touch == Touch::read ? ".read" : " (with no .read)");
}

std::string swizzle_in_words(std::uint32_t bytes) {
  return bytes == 0 ? "no swizzle" : fmt::format("a {}-byte swizzle", bytes);
}

}  // namespace

void report_unfinished(const AsyncWork& work, const Toucher& later) {
  const Blame blame = work.barrier != nullptr ? cause_at_barrier(work, later)
                                              : Blame{later.site, cause_in_group(work, later)};
  const Machine& machine = later.warp.machine;
  std::string subject = what_it_does(later);
  if (blame.site != later.site) {
    subject =
        fmt::format("Too few bytes are expected here, so {} {} {}", machine.line_text(later.site),
                    later.writes ? "overwrites" : "reads", later.element);
  }
  report_asynchronous(
      later.warp.block, FindingKind::race, blame.site,
      fmt::format("{} while the {} on {} may still be {} it. {}", subject,
                  work.engine == WorkEngine::wgmma ? "wgmma" : "copy", machine.line_text(work.site),
                  work.touch == Touch::read ? "reading" : "writing", blame.reason),
      blame.site != later.site ? later.site : work.site, later.region.object.name);
}

void report_unordered(const Stamp& earlier, const Toucher& later) {
  const Grid& grid = later.warp.grid;
  const bool is_read = earlier.touch <= Touch::poll;
  const bool is_remote = (earlier.thread ^ later.warp.thread(0)) >> thread_bits != 0;
  report_asynchronous(
      later.warp.block, FindingKind::race, later.site,
      fmt::format(
          "{}, which {} {} on {}, and either may come first. Put a barrier between the two: {}, or "
          "an mbarrier at which that thread arrives afterwards.{}",
          what_it_does(later), grid.thread_text(earlier.thread), is_read ? "reads" : "writes",
          grid.machine.line_text(earlier.site),
          is_remote ? "one of the whole cluster" : "__syncthreads()",
          is_read ? " If one lane arrives for its warp, put __syncwarp() before that." : ""),
      earlier.site, later.region.object.name);
}

void report_missing_proxy_fence(const Stamp& write, const Toucher& reader) {
  Machine& machine = reader.warp.machine;
  machine.report(FindingKind::race, reader.site,
                 fmt::format("{0}, which {1} wrote with an ordinary store on {2}, and may get the "
                             "old value. {3} reaches memory by a path of its own, the async proxy, "
                             "which a barrier does not bring up to date. Let each writing thread "
                             "run `fence.proxy.async;` after its stores and before the barrier.",
                             what_it_does(reader), reader.warp.grid.thread_text(write.thread),
                             machine.line_text(write.site),
                             reader.engine == WorkEngine::wgmma ? "wgmma" : "TMA"),
                 write.site, reader.region.object.name);
}

void report_unfinished_at_exit(const AsyncWork& work, Block& block) {
  const std::string remedy =
      work.barrier == nullptr ? "The thread that starts it must commit it, and wait with "
                                "cp.async.bulk.wait_group.read 0 before it ends."
      : work.barrier->block == &block
          ? fmt::format("Wait for {} before the block ends, or start no copy that is not needed.",
                        work.barrier->name())
          : "End the kernel with a barrier of the whole cluster, after the other block has waited "
            "for the copy.";
  if (!block.grid.machine.has_error()) {
    report_asynchronous(block, FindingKind::race, work.site,
                        fmt::format("A block ends while this copy may still be {} its shared "
                                    "memory, which then goes to another block. {}",
                                    work.touch == Touch::read ? "reading" : "writing", remedy),
                        0);
  }
}

void report_absent_block(Block& owner, const Stamp& access, bool is_too_early) {
  const std::string thread = owner.grid.thread_text(owner.warps[0].thread(0));
  owner.grid.machine.report(
      FindingKind::race, access.site,
      fmt::format(
          "Here {} uses the shared memory of {}, which may {}. Shared memory lasts only as long as "
          "its block. Put a barrier of the whole cluster, such as cluster.sync(), {}.",
          owner.grid.thread_text(access.thread), thread.substr(thread.find("block")),
          is_too_early ? "not have started yet" : "already have ended",
          is_too_early ? "before this line" : "at the end of the kernel"));
}

void compare_layouts(Warp& warp, Site site, const TileForm& descriptor, const AsyncWork& copy) {
  Machine& machine = warp.machine;
  const TileForm& tile = *copy.form;
  const std::uint32_t width = tile.swizzle_bytes;
  const std::uint32_t into_row = width == 0 ? 0 : descriptor.address % width;
  std::string cause;
  if (descriptor.swizzle_bytes != width) {
    cause = fmt::format(
        "The descriptor says {}, but the tensor map has {}. Its top two bits are 1 for 128 bytes, "
        "2 for 64, 3 for 32 and 0 for none: not the numbers of CUtensorMapSwizzle.",
        swizzle_in_words(descriptor.swizzle_bytes), swizzle_in_words(width));
  } else if (width == 0 && tile.row_bytes != 16) {
    cause = fmt::format(
        "With no swizzle it takes the rows of each block of 8 to be 16 bytes apart, but the box "
        "has rows of {} bytes. Give both the tensor map and the descriptor a swizzle as wide as a "
        "row.",
        tile.row_bytes);
  } else if (width != 0 && descriptor.rows > 8 && descriptor.eight_rows_bytes != 8 * width) {
    cause = fmt::format(
        "The descriptor's stride offset (from bit 32 on) puts each 8 rows {} bytes after the last, "
        "but they are {} bytes apart. It counts in units of 16 bytes, so it should be {}.",
        descriptor.eight_rows_bytes, 8 * width, width / 2);
  } else if (width != 0 && !descriptor.transposed && into_row + 32 > tile.row_bytes) {
    cause = fmt::format(
        "The descriptor starts {} bytes into a row of {}, so its 32 bytes of k run past the row's "
        "end. Each step along k adds 32 bytes to the address, which is 2 in the descriptor.",
        into_row, tile.row_bytes);
  } else if (width != 0 && (descriptor.address - tile.address) % (8 * width) >= width) {
    cause = fmt::format(
        "The descriptor starts in row {} of the box, but a step along m or n is a multiple of 8 "
        "rows, and a step along k adds 32 bytes, which is 2 in the descriptor.",
        static_cast<std::int32_t>(descriptor.address - tile.address) /
            static_cast<std::int32_t>(width));
  }
  if (!cause.empty() && !machine.suspects(FindingKind::wrong_value, site)) {
    machine.suspect(
        FindingKind::wrong_value, site,
        fmt::format("This wgmma reads a tile in another layout than the copy on {} gave it. {}",
                    machine.line_text(copy.site), cause),
        copy.site);
  }
}

}  // namespace labrun::sim
