// Puts a race into words: who touched what, and which synchronisation would order them.
#include <fmt/core.h>

#include "sim/checks/races.h"

namespace labrun::sim {
namespace {

const char* verb_for(Touch touch) {
  return touch <= Touch::poll         ? "reads"
         : touch <= Touch::flag_write ? "writes"
                                      : "atomically updates";
}

const char* advice_for(const Stamp& earlier, const Stamp& later, bool same_line) {
  const ThreadId differing = earlier.thread ^ later.thread;
  const bool both_write = is_write(earlier.touch) && is_write(later.touch);
  if ((earlier.block_scope || later.block_scope) && differing >= 1U << thread_bits) {
    return "An atomic whose name ends in _block is one only within a block: use the plain form.";
  }
  if (std::min(earlier.touch, later.touch) == Touch::flag_write && !both_write) {
    return differing >= 1U << thread_bits
               ? "Setting a value with an atomic is no barrier, and blocks run in no fixed order: "
                 "set it with cudaMemset or in an earlier launch."
               : "Setting a value with an atomic is no barrier: put __syncthreads() between the "
                 "two.";
  }
  if (both_write && same_line) {
    return "Give each thread an element of its own (check the index), or combine their values with "
           "an atomic such as atomicAdd.";
  }
  if (differing >= 1U << thread_bits) {
    return same_line ? "Blocks run in no fixed order, so combine their values with an atomic such "
                       "as atomicAdd."
                     : "Blocks run in no fixed order, and __syncthreads() does not reach across "
                       "them: do the first step in an earlier "
                       "launch or with cudaMemset, or use an atomic (with __threadfence() before "
                       "it if it announces other data).";
  }
  if (same_line) {
    return "If the threads add into one place, use atomicAdd. If this is a step of a loop, read "
           "into a variable, synchronise, "
           "write, and synchronise again (__syncthreads(), or __syncwarp() within one warp).";
  }
  if (!is_write(earlier.touch)) {
    return "Put __syncthreads() between the two. In a loop, that is at the end of a turn, before "
           "the next turn overwrites what is still being read.";
  }
  return differing < warp_size
             ? "Put __syncthreads() between the two: even the lanes of one warp may drift apart."
             : "Put __syncthreads() between the two.";
}

}  // namespace

std::string RaceDetector::missing_fence(const Conflict& conflict, const Warp& warp) const {
  const Stamp& earlier = conflict.earlier;
  const Flags::Signals first = flags_.signals_of(earlier.thread);
  const Flags::Signals second = flags_.signals_of(conflict.later.thread);
  const bool across_blocks = (earlier.thread ^ conflict.later.thread) >> thread_bits != 0;
  const char* const fence = across_blocks ? "__threadfence()" : "__threadfence_block()";
  const auto is_too_narrow = [&](const Stamp& made, Time since) {
    return across_blocks && made.block_scope && made.time > since;
  };
  const auto too_narrow = [&](const Stamp& made) {
    return fmt::format("The fence on {} reaches only its own block: use __threadfence().",
                       machine_.line_text(made.site));
  };
  if (was_announced(earlier, warp, conflict.later.thread % warp_size)) {
    return is_too_narrow(second.fence, earlier.time)
               ? too_narrow(second.fence)
               : fmt::format(
                     "The second thread has learnt from a flag or a lock that it may go on, but it "
                     "needs a fence of its own: put {} after the flag is read and before {}.",
                     fence, machine_.line_text(conflict.later.site));
  }
  if (first.sent.time <= earlier.time || first.sent.site == earlier.site ||
      second.received.time == 0) {
    return "";
  }
  if (is_too_narrow(first.fence, earlier.time)) {
    return too_narrow(first.fence);
  }
  const bool signals_itself = first.sent.thread / warp_size == earlier.thread / warp_size;
  if (first.fence.time > earlier.time && first.fence.time < first.sent.time) {
    return fmt::format(
        "The fence on {} and the flag on {} do not order them. A fence covers its own thread's "
        "accesses, and those that a barrier put before it. The second thread must then read that "
        "very flag, and call {} itself.",
        machine_.line_text(first.fence.site), machine_.line_text(first.sent.site), fence);
  }
  return fmt::format(
      "If {0} is meant to say that {1} is done, it lacks a fence: put {2}{3} between the two, and "
      "call {3} again after the flag is read.",
      machine_.line_text(first.sent.site), machine_.line_text(earlier.site),
      signals_itself ? "" : "__syncthreads() and then ", fence);
}

std::string RaceDetector::describe(const Conflict& conflict, const Warp* warp) const {
  const auto& [earlier, later, region, position, bytes] = conflict;
  const std::string element = region->element(position, bytes);
  if (earlier.time < step_start_ || warp == nullptr) {
    const std::string accesses =
        fmt::format("{}: {} {} it and {} {} it", element, machine_.line_text(earlier.site),
                    verb_for(earlier.touch), machine_.line_text(later.site), verb_for(later.touch));
    // The graphs of `solve` are all captured, so its author thinks of streams.
    if (machine_.conditions.whole_program && graph_start_ && earlier.time < step_start_ &&
        earlier.time >= steps_[*graph_start_].start) {
      return fmt::format(
          "Two nodes of a graph race for {}, and neither depends on the other. Name one among the "
          "dependencies of the other. In a capture, use one stream, or an event and "
          "cudaStreamWaitEvent.",
          accesses);
    }
    return fmt::format(
        "Two streams race for {}, and nothing makes one wait for the other. Put both in one "
        "stream. Or record an event in the first stream just after its step, and only then let "
        "the second wait for it with cudaStreamWaitEvent.",
        accesses);
  }
  const std::string first = warp->grid.thread_text(earlier.thread);
  const std::string second = warp->grid.thread_text(later.thread);
  if (later.changed_nothing && is_write(earlier.touch) && is_write(later.touch)) {
    return fmt::format(
        "Several threads write the same value to {}, such as {} and {}. That does no harm, but one "
        "of them would be enough.",
        element, first, second);
  }
  if (earlier.touch == Touch::write && later.touch == Touch::read &&
      history_in(*region).copy_sites.contains(earlier.site)) {
    return fmt::format(
        "Two threads race for {}: {} fills it with an asynchronous copy on {}, and {} reads it on "
        "{}. A thread's wait covers only its own copies: put __syncthreads() after the wait, "
        "before "
        "the tile is read.",
        element, first, machine_.line_text(earlier.site), second, machine_.line_text(later.site));
  }
  const bool is_out_of_scope = earlier.block_scope || later.block_scope;
  const std::string fence = is_out_of_scope ? "" : missing_fence(conflict, *warp);
  return fmt::format(
      "Two threads race for {}: {} {} it on {}, {} {} it on {}, and either may come first. {}",
      element, first, verb_for(earlier.touch), machine_.line_text(earlier.site), second,
      verb_for(later.touch), machine_.line_text(later.site),
      fence.empty() ? advice_for(earlier, later, earlier.site == later.site) : fence);
}

}  // namespace labrun::sim
