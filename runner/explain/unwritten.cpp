#include "explain/unwritten.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun::explain {
namespace {

// A thread's indices, which may lie outside its launch.
struct Place {
  std::array<std::int64_t, 3> thread{};
  std::array<std::int64_t, 3> block{};
};

std::array<std::int64_t, 3> axes_of(const Dim3& value) {
  return {value.x, value.y, value.z};
}

Dim3 dim3_of(const std::array<std::int64_t, 3>& axes) {
  return {static_cast<std::uint32_t>(axes[0]), static_cast<std::uint32_t>(axes[1]),
          static_cast<std::uint32_t>(axes[2])};
}

// Works out again, for other indices, a whole number that a thread made from its own.
class IndexFormula {
 public:
  IndexFormula(const Trace& trace, const LaunchRecord& launch, const Place& place)
      : trace_(trace), launch_(launch), place_(place) {}

  // Only the low 32 bits, which are enough to tell two elements apart.
  std::optional<std::int32_t> value_of(Value value) {
    value = trace_.origin_of(value);
    const Result& result = trace_.results[value.result];
    const auto same = static_cast<std::int32_t>(trace_.bits(value));
    if (result.event == 0) {
      const sim::SpecialRow* special =
          result.earlier == 0 ? nullptr : &launch_.image->specials[result.earlier - 1];
      if (special == nullptr || special->special == sim::Special::block_size ||
          special->special == sim::Special::grid_size) {
        return same;
      }
      return special->special == sim::Special::thread
                 ? std::optional(static_cast<std::int32_t>(place_.thread.at(special->axis)))
             : special->special == sim::Special::block
                 ? std::optional(static_cast<std::int32_t>(place_.block.at(special->axis)))
                 : std::nullopt;
    }
    const Event& event = trace_.events[result.event];
    if (!event.known || ++steps_ > most_steps) {
      return std::nullopt;
    }
    if (event.operation->kind == Kind::load) {
      return trace_.memories[trace_.accesses[event.first_access].memory].is_arguments
                 ? std::optional(same)
                 : std::nullopt;
    }
    if (event.operation->kind != Kind::compute || value.result != event.first_result ||
        !event.operation->operand_type.is_integer() || event.operation->modifier == "hi") {
      return std::nullopt;
    }
    std::array<std::int64_t, 3> operands{};
    for (std::size_t index = 0;
         index < std::min<std::size_t>(event.operation->first_row_of.size(), 3); ++index) {
      const std::optional<std::int32_t> operand =
          value_of(trace_.operand(event, index, value.lane));
      if (!operand) {
        return std::nullopt;
      }
      operands.at(index) = *operand;
    }
    const std::optional<std::int64_t> exact =
        apply(event.operation->name, operands[0], operands[1], operands[2]);
    return exact ? std::optional(static_cast<std::int32_t>(*exact)) : std::nullopt;
  }

 private:
  static constexpr int most_steps = 2000;

  static std::optional<std::int64_t> apply(const std::string& name, std::int64_t a, std::int64_t b,
                                           std::int64_t c) {
    const std::int64_t divisor = b == 0 ? 1 : b;
    const std::pair<std::string_view, std::int64_t> results[] = {{"add", a + b},
                                                                 {"sub", a - b},
                                                                 {"mul", a * b},
                                                                 {"mad", a * b + c},
                                                                 {"shl", a << (b & 31)},
                                                                 {"shr", a >> (b & 31)},
                                                                 {"div", a / divisor},
                                                                 {"rem", a % divisor},
                                                                 {"and", a & b},
                                                                 {"or", a | b},
                                                                 {"xor", a ^ b},
                                                                 {"cvt", a},
                                                                 {"cvta", a},
                                                                 {"neg", -a}};
    for (const auto& [known, result] : results) {
      if (known == name) {
        return result;
      }
    }
    return std::nullopt;
  }

  const Trace& trace_;
  const LaunchRecord& launch_;
  const Place& place_;
  int steps_ = 0;
};

// The threads next to this one along each axis, those that exist before those that do not.
std::vector<Place> places_beside(const LaunchRecord& launch, const Place& own) {
  std::vector<Place> places;
  std::vector<Place> past_the_block;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t size = axes_of(launch.block)[axis];
    for (const int step : {1, -1}) {
      Place next = own;
      next.thread[axis] += step;
      if (next.thread[axis] == size) {
        past_the_block.push_back(next);
      }
      if (next.thread[axis] == size || next.thread[axis] < 0) {
        next.thread[axis] -= step * size;
        next.block[axis] += step;
      }
      Place next_block = own;
      next_block.block[axis] += step;
      for (const Place& place : {next, next_block}) {
        if (place.block[axis] >= 0) {
          places.push_back(place);
        }
      }
    }
  }
  places.insert(places.end(), past_the_block.begin(), past_the_block.end());
  return places;
}

// The thread whose index at the same store comes to so many bytes further on.
std::optional<Place> owner_of(const Trace& trace, Action store, std::int64_t distance) {
  const Event& event = trace.events[store.event];
  if (!event.known ||
      (event.operation->kind != Kind::store && event.operation->kind != Kind::atomic)) {
    return std::nullopt;
  }
  const LaunchRecord& launch = trace.launch_of(event);
  const WarpRecord& warp = trace.warps[event.warp];
  const Place own{
      axes_of(sim::coordinates_in(launch.block, warp.index * sim::warp_size + store.lane)),
      axes_of(sim::coordinates_in(launch.grid, warp.block))};
  const Value address = trace.operand(event, 0, store.lane);
  const auto start = static_cast<std::int32_t>(trace.bits(address));
  if (IndexFormula(trace, launch, own).value_of(address) != start) {
    return std::nullopt;
  }
  for (const Place& place : places_beside(launch, own)) {
    if (IndexFormula(trace, launch, place).value_of(address) == start + distance) {
      return place;
    }
  }
  return std::nullopt;
}

// The latest branch of a thread that has a say in whether an event's instruction runs.
std::optional<Action> last_guard(const Trace& trace, std::uint32_t warp, unsigned lane,
                                 const Event& guarded) {
  const LaunchRecord& launch = trace.launch_of(guarded);
  std::vector<std::uint32_t> places{trace.pc_of(guarded)};
  for (std::uint32_t context = guarded.context; context != 0;
       context = launch.contexts[context].parent) {
    places.push_back(launch.contexts[context].call);
  }
  std::vector<EventId> branches = trace.warps[warp].branches;
  std::ranges::reverse(branches);
  for (const EventId id : branches) {
    const Event& branch = trace.events[id];
    if (sim::has_lane(branch.lanes, lane) && branch.operation->instruction->reads.empty()) {
      const Stretch stretch = stretch_of(trace, branch);
      if (std::ranges::any_of(places, [&](std::uint32_t pc) { return stretch.has(pc); })) {
        return Action{id, lane};
      }
    }
  }
  return std::nullopt;
}

void blame_guard(const Trace& trace, Action guard, const std::string& opening, Omission& omission) {
  const std::optional<Remark> comparison = comparison_behind(trace, guard);
  omission.cause = comparison ? comparison->where : trace.line_of(trace.events[guard.event]);
  omission.reason +=
      fmt::format("{} the test on {} keeps it from the store{}.", opening,
                  line_in_words(omission.cause), comparison ? ", because " + comparison->text : "");
  omission.advice = "Check that test, and the numbers that go into it.";
  omission.may_be_in_kernel = true;
}

std::uint64_t flat_index(const Dim3& extent, const Dim3& place) {
  return (std::uint64_t{place.z} * extent.y + place.y) * extent.x + place.x;
}

void blame_owner(const Trace& trace, const Event& store, const Place& owner,
                 const std::string& name, Omission& omission) {
  const LaunchRecord& launch = trace.launch_of(store);
  const Dim3 thread = dim3_of(owner.thread);
  const Dim3 block = dim3_of(owner.block);
  const std::string who =
      FindingThread{indices_in(launch.block, thread), indices_in(launch.grid, block)}.in_words();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool lacks_block = owner.block[axis] >= axes_of(launch.grid)[axis];
    if (lacks_block || owner.thread[axis] >= axes_of(launch.block)[axis]) {
      omission.may_be_in_kernel = true;
      omission.reason +=
          fmt::format(" {} would be the work of {}, but the launch on {} has only {}.", name, who,
                      line_in_words(launch.where), shape_in_words(launch));
      omission.cause = lacks_block ? line_that_sizes_grid(*trace.program, launch) : launch.where;
      omission.advice =
          lacks_block ? fmt::format("It needs more blocks along {}: check their number on {}.",
                                    "xyz"[axis], line_in_words(omission.cause))
                      : "Check how that store's index is worked out from the thread and the block, "
                        "and the size of the launch.";
      return;
    }
  }
  const std::uint64_t index = flat_index(launch.block, thread);
  const auto warp = std::ranges::find_if(trace.warps, [&](const WarpRecord& each) {
    return each.launch == trace.warps[store.warp].launch &&
           each.block == flat_index(launch.grid, block) && each.index == index / sim::warp_size;
  });
  const auto number = static_cast<std::uint32_t>(warp - trace.warps.begin());
  const auto lane = static_cast<unsigned>(index % sim::warp_size);
  const bool has_stored = std::ranges::any_of(trace.events, [&](const Event& each) {
    return each.operation == store.operation && each.warp == number &&
           sim::has_lane(each.lanes, lane);
  });
  if (warp == trace.warps.end() || has_stored || trace.is_cut) {
    return;
  }
  if (const std::optional<Action> guard = last_guard(trace, number, lane, store)) {
    blame_guard(trace, *guard, fmt::format(" {} would be the work of {}, but", name, who),
                omission);
  }
}

// Those that differ by one in a single index come first, and then the nearest that was written.
std::vector<std::size_t> written_neighbours(const Trace& trace, std::size_t buffer,
                                            std::size_t offset) {
  const Array& array = trace.buffers[buffer];
  std::vector<std::size_t> found;
  const auto add = [&](std::size_t other) {
    if (other < array.size() && trace.store_behind(trace.final_element(buffer, other))) {
      found.push_back(other);
    }
  };
  const FindingElement element = array.element(offset);
  for (std::size_t axis = array.shape.size(); axis-- > 0;) {
    add(element.index[axis] > 0 ? offset - array.stride(axis) : array.size());
    add(element.index[axis] + 1 < array.shape[axis] ? offset + array.stride(axis) : array.size());
  }
  const std::size_t along_axes = found.size();
  for (std::size_t distance = 1; found.size() == along_axes && distance < array.size();
       ++distance) {
    add(offset - distance);
    add(offset + distance);
  }
  return found;
}

// A store in a branch's stretch that no thread ran, and that may be to global memory.
std::optional<SourceLine> store_never_run(const Trace& trace, const Event& branch,
                                          const std::set<const sim::Instruction*>& run,
                                          const std::string& buffer) {
  const Stretch stretch = stretch_of(trace, branch);
  std::optional<SourceLine> found;
  for (std::uint32_t pc = stretch.first; pc < stretch.last; ++pc) {
    const sim::Instruction& each = trace.launch_of(branch).image->code[pc];
    const bool may_store = each.source != nullptr && (each.source->opcode.starts_with("st.") ||
                                                      each.source->opcode.starts_with("call"));
    if (may_store && !run.contains(&each) &&
        trace.program->text_of(each.site).find(buffer) != std::string_view::npos) {
      found = trace.program->sites[each.site];
    }
  }
  return found;
}

std::string_view text_at(const sim::Program& program, const SourceLine& line) {
  return program.text_of(
      static_cast<sim::Site>(std::ranges::find(program.sites, line) - program.sites.begin()));
}

// The last line that has code and shows this text.
SourceLine last_line_with(const sim::Program& program, std::string_view text) {
  SourceLine found;
  for (const SourceLine& line : program.sites) {
    const std::string_view code = text_at(program, line);
    found = line.file.empty() && code.find(text) < code.find("//") ? std::max(found, line) : found;
  }
  return found;
}

// The outermost loop or test of its function that a line stands in, going by the indentation.
SourceLine statement_around(const sim::Program& program, SourceLine line) {
  SourceLine found;
  std::size_t indent = text_at(program, line).find_first_not_of(" \t");
  while (indent > 0 && --line.line > 0) {
    const std::string_view text = text_at(program, line);
    if (text.find_first_not_of(" \t") < indent) {
      indent = text.find_first_not_of(" \t");
      const std::string_view word = text.substr(indent, text.find_first_of(" (", indent) - indent);
      found = word == "for" || word == "while" || word == "if" ? line : found;
    }
  }
  return found;
}

Omission with_no_launch(const Trace& trace, std::size_t buffer) {
  const SourceLine launch = last_line_with(*trace.program, "<<<");
  if (launch.line == 0) {
    return {.where = last_line_with(*trace.program, "void solve"),
            .text = "With these sizes, `solve` launches no kernel.",
            .advice = "It must launch one that stores its results in " +
                      trace.buffers[buffer].name + "."};
  }
  const SourceLine around = statement_around(*trace.program, launch);
  return {.where = launch,
          .cause = around,
          .text = fmt::format("With these sizes, no kernel runs, not even the launch on {}.",
                              line_in_words(launch)),
          .advice = around.line == 0
                        ? "Check the tests and the loops that lead to it."
                        : fmt::format("It depends on {}: check that, and the tests before it.",
                                      line_in_words(around))};
}

Omission with_nothing_written(const Trace& trace, std::size_t buffer) {
  const std::string& name = trace.buffers[buffer].name;
  const LaunchRecord& launch = trace.launches.back();
  std::set<const sim::Instruction*> run;
  for (const Event& event : trace.events) {
    run.insert(event.operation == nullptr ? nullptr : event.operation->instruction);
  }
  for (std::uint32_t warp = 0; warp < trace.warps.size() && !trace.is_cut; ++warp) {
    const WarpRecord& record = trace.warps[warp];
    for (auto id = record.branches.rbegin();
         record.block == 0 && record.index == 0 && id != record.branches.rend(); ++id) {
      const Event& branch = trace.events[*id];
      if (!sim::has_lane(branch.lanes, 0) || !branch.operation->instruction->reads.empty()) {
        continue;
      }
      if (const std::optional<SourceLine> store = store_never_run(trace, branch, run, name)) {
        Omission omission{.where = *store,
                          .text = fmt::format("No thread gets to {}.", line_in_words(*store))};
        blame_guard(trace, {*id, 0}, fmt::format(" In {},", trace.thread_of(warp, 0).in_words()),
                    omission);
        return omission;
      }
    }
  }
  const auto is_global_store = [&](const Access& access) {
    return (access.by == Access::By::store || access.by == Access::By::update) &&
           access.memory != buffer &&
           (trace.memories[access.memory].buffer || trace.memories[access.memory].is_fixed);
  };
  if (const auto other =
          std::find_if(trace.accesses.rbegin(), trace.accesses.rend(), is_global_store);
      other != trace.accesses.rend()) {
    const SourceLine& line = trace.line_of(trace.events[other->event]);
    return {
        .where = line,
        .cause = launch.where,
        .text = fmt::format(
            "The last store, on {}, goes to {}, and nothing takes the results from there to {}.",
            line_in_words(line), trace.memories[other->memory].object.name, name),
        .advice = "Check the pointers that each launch and copy is given."};
  }
  return {
      .where = launch.where,
      .text = fmt::format("The kernel that {} launches runs, but no thread stores anything in {}.",
                          line_in_words(launch.where), name),
      .advice =
          "Store each result there, and check that the loops and tests around that store let it "
          "run.",
      .may_be_in_kernel = true};
}

}  // namespace

SourceLine line_that_sizes_grid(const sim::Program& program, const LaunchRecord& launch) {
  const std::string_view text = text_at(program, launch.where);
  const std::size_t start = std::min(text.find("<<<"), text.size());
  const std::string name(trimmed(
      text.substr(start, text.find(',', start) - start).substr(start < text.size() ? 3 : 0)));
  for (SourceLine line = launch.where; !name.empty() && --line.line > 0;) {
    const std::string earlier = " " + std::string(text_at(program, line));
    for (const char* const after : {" =", "=", "(", "{"}) {
      if (earlier.find(" " + name + after) != std::string::npos) {
        return line;
      }
    }
    if (earlier.starts_with(" }") || earlier.starts_with(" void")) {
      break;
    }
  }
  return launch.where;
}

std::string shape_in_words(const LaunchRecord& launch) {
  const auto extent = [](const Dim3& size, std::string_view noun) {
    return fmt::format("{} {}{}",
                       joined(indices_in(size, {size.x, size.y > 1 || size.z > 1 ? size.y : 0,
                                                size.z > 1 ? size.z : 0}),
                              " by "),
                       noun, size.count() == 1 ? "" : "s");
  };
  return extent(launch.grid, "block") + " of " + extent(launch.block, "thread");
}

Omission why_unwritten(const Trace& trace, std::size_t buffer, std::size_t offset) {
  if (trace.launches.empty()) {
    return with_no_launch(trace, buffer);
  }
  const std::vector<std::size_t> neighbours = written_neighbours(trace, buffer, offset);
  if (neighbours.empty()) {
    return with_nothing_written(trace, buffer);
  }
  const Array& array = trace.buffers[buffer];
  std::size_t neighbour = neighbours.front();
  std::optional<Place> owner;
  for (const std::size_t each : neighbours) {
    const auto distance = static_cast<std::int64_t>((offset - each) * size_of(array.type));
    const Span span = trace.final_element(buffer, each);
    if (const Access& access = trace.write_of(span); access.by == Access::By::host_copy) {
      const SourceLine& line = trace.host_steps[access.event].where;
      return {.where = line,
              .text = fmt::format("The copy on {} wrote {}, but does not reach {}.",
                                  line_in_words(line), array.name_at(each), array.name_at(offset)),
              .advice = "Check the size of that copy, which is in bytes."};
    }
    if ((owner = owner_of(trace, trace.store_behind(span).value(), distance))) {
      neighbour = each;
      break;
    }
  }
  const Action store = trace.store_behind(trace.final_element(buffer, neighbour)).value();
  const Event& event = trace.events[store.event];
  Omission omission{trace.line_of(event), {}, trace.thread_of(event.warp, store.lane)};
  omission.text = as_sentence(fmt::format("{} wrote {} on {}", omission.thread->in_words(),
                                          array.name_at(neighbour), line_in_words(omission.where)));
  if (owner) {
    blame_owner(trace, event, *owner, array.name_at(offset), omission);
  }
  if (omission.advice.empty()) {
    omission.advice =
        "Check the index in that store, the loops and tests around it, and the launch.";
    omission.may_be_in_kernel = true;
    const LaunchRecord& launch = trace.launch_of(event);
    omission.reason +=
        fmt::format(" No thread stores to {}. The launch on {} has {}", array.name_at(offset),
                    line_in_words(launch.where), shape_in_words(launch));
    const std::vector<Remark> loops = loops_before(trace, store);
    omission.reason +=
        loops.empty() ? "." : fmt::format(", and in that thread {}.", loops.back().text);
  }
  return omission;
}

}  // namespace labrun::explain
