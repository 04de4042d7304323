// How a Warp runs: the interpreter's loop, divergence and reconvergence.
#include "sim/machine/warp.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "sim/machine/block.h"

namespace labrun::sim {
namespace {

constexpr std::int64_t instructions_per_turn = 50'000;
// The last of a turn take no shortcuts, so that it can end at any of them.
constexpr std::int64_t exact_instructions = 256;
constexpr std::uint64_t instructions_per_report = 1 << 18;

}  // namespace

template <bool observed>
std::int64_t Warp::execute(std::int64_t most) {
  std::int64_t executed = 0;
  while (running_ && executed < most) {
    if (!observed && !marks.any() && most - executed > exact_instructions) [[likely]] {
      executed +=
          machine.program->instructions.run_shortcuts(*this, most - executed - exact_instructions);
      continue;
    }
    ++executed;
    const Instruction& instruction = *next_++;
    const LaneMask active = active_in(instruction);
    if constexpr (observed) {
      machine.notify_in_detail<&Observer::on_instruction>(*this, instruction, active);
    }
    if (marks.any()) [[unlikely]] {
      machine.unwritten.spread(*this, instruction, active);
      running_ = running_ && !machine.stopped;
    }
    if (active != 0 || instruction.flow == Flow::branch) {
      instruction.handler(*this, instruction, active);
    }
    if constexpr (observed) {
      for (Observer* observer : machine.result_observers) {
        observer->on_result(*this, instruction, active);
      }
    }
  }
  return executed;
}

Warp::Turn Warp::take_turn() {
  if (machine.stopped) {
    return Turn::idle;
  }
  switch_path();
  if (!running_) {
    return Turn::idle;
  }
  polled_ = gave_way_ = false;
  const std::int64_t most = std::clamp<std::int64_t>(machine.budget + 1, 1, instructions_per_turn);
  const std::int64_t executed =
      machine.instruction_observers.empty() ? execute<false>(most) : execute<true>(most);
  machine.budget -= executed;
  machine.executed += static_cast<std::uint64_t>(executed);
  if (machine.executed % instructions_per_report < static_cast<std::uint64_t>(executed)) {
    grid.report_progress(*this);
  }
  if (machine.budget < 0 && live != 0) {
    report_timeout();
  }
  if (lanes != 0) {
    // A long loop is no reason for the lanes behind it to run ahead, which would split their
    // requests in two. Only the checks need that, to get past a wait on plain memory.
    const bool yields = polled_ || (machine.checking() && !gave_way_);
    paths.push_back(
        {.pc = pc(), .context = context, .lanes = std::exchange(lanes, 0), .yielded = yields});
  }
  machine.stopped = machine.stopped || (machine.budget < 0 && machine.has_error());
  return polled_ ? Turn::polled : gave_way_ ? Turn::gave_way : Turn::ran;
}

void Warp::report_timeout() {
  if (machine.sampling()) {
    machine.give_up_block();
  }
  if (machine.has_error()) {
    return;
  }
  const char* const advice =
      polled_ || machine.doubts.waits_for_room
          ? "It waits for a value that no running thread will write. A block can wait only for "
            "blocks that fit on the GPU beside it."
          : "Check that the loop around this line moves towards its end in every thread, and "
            "that no thread does the work of all.";
  machine.report(
      FindingKind::timeout, current_site(),
      fmt::format("{} does not end in time: {} was still running here long after it should have "
                  "finished. {}",
                  grid.image.host ? "The host code" : "The kernel",
                  grid.thread_text(thread(first_lane(lanes != 0 ? lanes : live))), advice));
}

void Warp::divert(LaneMask diverted, std::uint32_t pc, std::uint32_t new_context) {
  if (diverted == lanes && paths.empty()) {
    next_ = code_ + pc;
    context = new_context;
  } else if (diverted != 0) {
    paths.push_back({pc, new_context, diverted});
    lanes &= ~diverted;
  }
}

void Warp::wait(LaneMask waiting, Wait reason, unsigned barrier) {
  paths.push_back({pc(), context, waiting, reason, barrier});
  lanes &= ~waiting;
}

void Warp::wait_to_repeat(LaneMask waiting, Wait reason, unsigned barrier) {
  wait(waiting, reason, barrier);
  --paths.back().pc;
}

Site Warp::outer_site(const Instruction& instruction, std::uint32_t in_context) const {
  Site found = site(instruction, in_context);
  for (std::uint32_t at = in_context; at != 0 && !machine.line_of(found).file.empty();
       at = grid.contexts[at].parent) {
    found = grid.contexts[at].site;
  }
  return found;
}

void Warp::exit(LaneMask exiting) {
  lanes &= ~exiting;
  live &= ~exiting;
  ++machine.progress;
  block.note_exit(*this);
}

// Compares two places as if every call were inlined.
bool Warp::is_earlier(const Path& first, const Path& second) const {
  std::array contexts{first.context, second.context};
  std::array places{2 * first.pc, 2 * second.pc};
  while (contexts[0] != contexts[1]) {
    const std::size_t deeper =
        grid.contexts[contexts[0]].depth >= grid.contexts[contexts[1]].depth ? 0 : 1;
    places[deeper] = 2 * grid.contexts[contexts[deeper]].call + 1;
    contexts[deeper] = grid.contexts[contexts[deeper]].parent;
  }
  return places[0] < places[1];
}

void Warp::switch_path() {
  if (paths.empty()) {
    running_ = lanes != 0 && !machine.stopped;
    return;
  }
  if (lanes != 0) {
    paths.push_back({pc(), context, std::exchange(lanes, 0)});
  }
  const auto goes_first = [this](const Path& first, const Path& second) {
    const std::pair first_rank{first.wait != Wait::none, first.yielded};
    const std::pair second_rank{second.wait != Wait::none, second.yielded};
    return first_rank != second_rank ? first_rank < second_rank : is_earlier(first, second);
  };
  const Path chosen = *std::ranges::min_element(paths, goes_first);
  running_ = chosen.wait == Wait::none && !machine.stopped;
  if (!running_) {
    return;
  }
  next_ = code_ + chosen.pc;
  context = chosen.context;
  std::erase_if(paths, [&](Path& path) {
    const bool joins =
        path.wait == Wait::none && path.pc == chosen.pc && path.context == chosen.context;
    lanes |= joins ? path.lanes : 0;
    path.yielded = path.yielded && !chosen.yielded;
    return joins;
  });
}

void Warp::note_poll(const Instruction& instruction, std::uint32_t position) {
  const std::uint64_t key = static_cast<std::uint64_t>(&instruction - code_ + 1) << 32 | position;
  if (std::exchange(last_poll_, key) == key) {
    machine.notify<&Observer::on_poll>(site(instruction));
  }
  if (std::ranges::count(recent_polls_, key) != 0) {
    polled_ = true;
    interrupt();
  } else {
    recent_polls_[poll_count_++ % recent_polls_.size()] = key;
  }
}

void Warp::note_progress() {
  ++machine.progress;
  recent_polls_.fill(0);
}

void Warp::fail(FindingKind kind, const Instruction& instruction, unsigned lane,
                const std::string& what) {
  std::string subject = grid.thread_text(thread(lane));
  if (!grid.image.host) {
    subject[0] = static_cast<char>(std::toupper(subject[0]));
  }
  machine.report(kind, site(instruction), subject + ' ' + what);
  if (machine.stopped) {
    interrupt();
  }
}

}  // namespace labrun::sim
