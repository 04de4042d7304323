#include "sim/checks/pending_sums.h"

#include <fmt/core.h>

#include <deque>
#include <utility>

namespace labrun::sim {
namespace {

// A warp numbers its wgmma from 1, and a tag is such a number. It is void once that one is over.
struct SumTags {
  std::uint32_t started = 0;
  std::uint32_t over = 0;
  std::deque<std::uint32_t> groups;  // The last wgmma of each that has not been waited for.
  bool has_fenced = false;
  Site latest = 0;
  Site last_wait = 0;
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> stack_words;  // Of lane 0, which stands for all.
};

void report_early_use(const Warp& warp, const Instruction& instruction, const SumTags& tags,
                      std::uint32_t tag) {
  Machine& machine = warp.machine;
  const Site site = warp.outer_site(instruction);
  if (!machine.is_new(FindingKind::race, site, tags.latest) || machine.has_error()) {
    return;
  }
  const std::string cause =
      tags.groups.empty() || tags.groups.back() < tag
          ? "It has not been committed, and a wait covers only what has: put wgmma.commit_group "
            "after the last wgmma, and then wgmma.wait_group 0."
      : tags.last_wait != 0 ? fmt::format(
                                  "The wait on {} leaves it running, since a wait for N leaves the "
                                  "latest N groups. Put wgmma.wait_group 0 before this line.",
                                  machine.line_text(tags.last_wait))
                            : "Put wgmma.wait_group 0 between the two.";
  machine.report(FindingKind::race, site,
                 fmt::format("This reads an accumulator that the wgmma on {} may still be adding "
                             "to. wgmma only starts the work. {}",
                             machine.line_text(tags.latest), cause),
                 tags.latest);
}

// Where the values of a call's or a return's slots go, or come from.
void pass_tags(const Warp& warp, const Instruction& instruction, SumTags& tags) {
  const Image& image = warp.grid.image;
  if (instruction.calls) {
    const Routine& routine = image.routines[instruction.variant];
    for (RowIndex at = 0;
         at < std::min<std::size_t>(instruction.reads.size(), routine.parameter_rows); ++at) {
      tags.rows[routine.first_row + at] = tags.rows[instruction.reads[at].row];
    }
  } else if (warp.context != 0) {
    const Context& callee = warp.grid.contexts[warp.context];
    const Routine& routine = image.routines[callee.routine];
    const std::vector<Slot>& results = image.code[callee.call].writes;
    for (RowIndex at = 0; at < std::min<std::size_t>(results.size(), routine.result_rows); ++at) {
      tags.rows[results[at].row] = tags.rows[routine.first_row + routine.parameter_rows + at];
    }
  }
}

void set_tag(SumTags& tags, const Slot& slot, std::uint32_t tag) {
  tags.rows[slot.row] = tags.rows[slot.row + (slot.wide ? 1 : 0)] = tag;
}

}  // namespace

void PendingSums::on_block_start(Block& block) {
  for (const Warp& warp : block.warps) {
    warp.notes.of<SumTags>() = {.rows = std::vector<std::uint32_t>(block.grid.image.rows + 1)};
  }
}

void PendingSums::on_instruction(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  auto& tags = warp.notes.of<SumTags>();
  if (tags.started == tags.over || lanes == 0) {
    return;
  }
  if (instruction.calls || instruction.flow == Flow::leave) {
    pass_tags(warp, instruction, tags);
    return;
  }
  if (instruction.spread == Spread::rows) {
    for (std::size_t index = 0; index < instruction.writes.size(); ++index) {
      tags.rows[instruction.writes[index].row] = tags.rows[instruction.reads[index].row];
    }
    return;
  }
  std::uint32_t tag = 0;
  for (const Slot& slot : instruction.reads) {
    tag = std::max(tag, tags.rows[slot.row]);
  }
  if (tag > tags.over && instruction.handler != warp.machine.program->instructions.store) {
    const std::string& opcode = instruction.source->opcode;
    if (opcode.starts_with("wgmma")) {
      return;
    }
    if (!opcode.starts_with("mov") && opcode.find(".param") == std::string::npos) {
      report_early_use(warp, instruction, tags, tag);
    }
  }
  for (const Slot& slot : instruction.writes) {
    set_tag(tags, slot, tag);
  }
}

void PendingSums::on_access(Warp& warp, const Instruction& instruction, const Access& access,
                            Touch /*touch*/, LaneMask /*unchanged*/) {
  auto& tags = warp.notes.of<SumTags>();
  const bool stores = instruction.handler == warp.machine.program->instructions.store;
  const bool is_local = access.region == &warp.stack;
  if (tags.started == tags.over || (!stores && !is_local)) {
    return;
  }
  const unsigned lane = first_lane(access.lanes);
  std::uint32_t at = access.positions[lane] - lane * access.lane_stride;
  if (is_local && tags.stack_words.size() <= (at + access.bytes) / 4) {
    tags.stack_words.resize((at + access.bytes) / 4 + 1);
  }
  for (const Slot& slot : stores ? std::span(instruction.reads).subspan(1) : instruction.writes) {
    if (!stores) {
      set_tag(tags, slot, tags.stack_words[at / 4]);
    } else if (is_local) {
      tags.stack_words[at / 4] = tags.stack_words[(at + instruction.type.bytes() - 1) / 4] =
          tags.rows[slot.row];
    } else if (tags.rows[slot.row] > tags.over) {
      report_early_use(warp, instruction, tags, tags.rows[slot.row]);
    }
    at += instruction.type.bytes();
  }
}

void PendingSums::on_wgmma(Warp& warp, const Instruction& instruction) {
  auto& tags = warp.notes.of<SumTags>();
  tags.latest = warp.site(instruction);
  tags.last_wait = 0;
  if (!std::exchange(tags.has_fenced, true)) {
    warp.machine.report(
        FindingKind::race, tags.latest,
        "No wgmma.fence comes before this wgmma, so the tensor cores may use its registers before "
        "the thread has finished with them. Put wgmma.fence before the first wgmma of each batch.");
  }
  ++tags.started;
  for (const Slot& slot : instruction.writes) {
    tags.rows[slot.row] = tags.started;
  }
}

void PendingSums::on_group(Warp& warp, const Instruction& instruction, LaneMask /*lanes*/,
                           GroupUse use) {
  auto& tags = warp.notes.of<SumTags>();
  if (use == GroupUse::wgmma_fence) {
    tags.has_fenced = true;
  } else if (use == GroupUse::wgmma_commit) {
    tags.groups.push_back(tags.started);
  } else if (use == GroupUse::wgmma_wait) {
    tags.last_wait = warp.site(instruction);
    for (; tags.groups.size() > instruction.variant; tags.groups.pop_front()) {
      tags.over = tags.groups.front();
    }
  }
}

}  // namespace labrun::sim
