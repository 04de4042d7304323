#include "explain/branches.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/lines.h"

namespace labrun::explain {
namespace {

// The `setp` behind a predicate, if one is.
std::optional<Value> test_behind(const Trace& trace, Value predicate) {
  while (true) {
    predicate = trace.origin_of(predicate);
    const Event& event = trace.event_of(predicate);
    if (event.operation == nullptr || event.operation->kind != Kind::compute) {
      return std::nullopt;
    }
    const std::string& name = event.operation->name;
    if (name == "setp") {
      return predicate;
    }
    if (name != "not" && name != "and" && name != "or") {
      return std::nullopt;
    }
    const Value first = trace.operand(event, 0, predicate.lane);
    const bool decides = name == "not" || trace.is_true(first) == trace.is_true(predicate);
    predicate = decides ? first : trace.operand(event, 1, predicate.lane);
  }
}

std::string sign_of(std::string_view comparison) {
  static const std::map<std::string_view, const char*> signs{
      {"eq", "=="}, {"ne", "!="}, {"lt", "<"}, {"lo", "<"},  {"le", "<="},
      {"ls", "<="}, {"gt", ">"},  {"hi", ">"}, {"ge", ">="}, {"hs", ">="}};
  const auto found = signs.find(comparison.substr(0, 2));
  return found == signs.end() ? "" : found->second;
}

std::string compared(const Trace& trace, Value test, std::size_t side) {
  const Event& event = trace.event_of(test);
  return short_number(
      number_in(trace.operand_bits(event, side, test.lane), event.operation->operand_type));
}

// "k" for `for (int k = 0; k < n; ++k)`; empty unless the test begins with a name and its sign.
std::string counter_in(std::string_view line) {
  const std::size_t start = line.find(';');
  const std::size_t sign = line.find_first_of("<>!", start);
  if (sign == std::string_view::npos ||
      line.find_first_of("&|", start) < line.find(';', start + 1)) {
    return "";
  }
  const std::string_view name = trimmed(line.substr(start + 1, sign - start - 1));
  const auto is_in_name = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  return std::ranges::all_of(name, is_in_name) && line.find("for") == line.rfind("for") &&
                 line.substr(0, start).find(name) != std::string_view::npos
             ? std::string(name)
             : "";
}

std::uint32_t destination_of(const Trace& trace, const Event& branch, unsigned lane) {
  const sim::Instruction& instruction = *branch.operation->instruction;
  const bool is_taken =
      trace.is_true(trace.row_read(branch, 0, lane)) != (instruction.guard_flip != 0);
  return instruction.targets[is_taken ? 0 : 1];
}

// `turns` are the times that the loop's test let the thread in.
Remark describe_loop(const Trace& trace, const std::vector<EventId>& turns, Action last) {
  const Event& event = trace.events[last.event];
  Remark remark{trace.line_of(event), "the loop on " + line_in_words(trace.line_of(event))};
  if (turns.empty()) {
    const std::optional<Remark> comparison = comparison_behind(trace, last);
    remark.text += " does not run at all" + (comparison ? ", because " + comparison->text : "");
    return remark;
  }
  remark.text += turns.size() == 1 ? " runs once" : fmt::format(" runs {} times", turns.size());
  const std::string counter = counter_in(trace.program->text_of(event.site));
  const auto test = [&](EventId id) {
    return test_behind(trace, trace.row_read(trace.events[id], 0, last.lane));
  };
  const std::optional<Value> first = test(turns.front());
  const std::optional<Value> final = test(turns.back());
  if (!counter.empty() && first && final && trace.event_of(*first).site == event.site) {
    remark.text += turns.size() == 1
                       ? fmt::format(", with {} = {}", counter, compared(trace, *first, 0))
                       : fmt::format(", from {0} = {1} to {0} = {2}", counter,
                                     compared(trace, *first, 0), compared(trace, *final, 0));
  }
  return remark;
}

}  // namespace

// Blocks come before those that they lead to, and each loop is in one piece. So a branch rules the
// shortest stretch which holds its targets, and which no path leaves but at its end.
Stretch stretch_of(const Trace& trace, const Event& branch) {
  const sim::Image& image = *trace.launch_of(branch).image;
  const std::uint32_t pc = trace.pc_of(branch);
  auto end = static_cast<std::uint32_t>(image.code.size());
  for (const sim::Routine& routine : image.routines) {
    end = routine.entry > pc ? std::min(end, routine.entry) : end;
  }
  Stretch stretch{pc, pc + 1};
  for (std::uint32_t low = pc, high = pc; low > stretch.first || high < stretch.last;) {
    const sim::Instruction& instruction = image.code[high < stretch.last ? high++ : --low];
    for (const std::uint32_t target : instruction.targets) {
      stretch = {std::min(stretch.first, target), std::max(stretch.last, target)};
    }
    stretch.last = instruction.flow == sim::Flow::leave ? end : stretch.last;
  }
  return stretch;
}

std::optional<Remark> comparison_behind(const Trace& trace, Action branch) {
  const Event& event = trace.events[branch.event];
  const std::vector<EventId>& all = trace.warps[event.warp].branches;
  // Once the left side of && or || has decided, the test that follows it sees only a constant.
  for (auto each = std::make_reverse_iterator(std::ranges::upper_bound(all, branch.event));
       each != all.rend(); ++each) {
    const Event& earlier = trace.events[*each];
    if (!sim::has_lane(earlier.lanes, branch.lane)) {
      continue;
    }
    const Value predicate = trace.row_read(earlier, 0, branch.lane);
    if (const std::optional<Value> test = test_behind(trace, predicate)) {
      const Event& tested = trace.event_of(*test);
      const std::string sign = sign_of(tested.operation->modifier);
      // A bool is tested as a small number, which says nothing.
      if (sign.empty() || tested.operation->operand_type.bits < 32 || tested.site == 0) {
        break;
      }
      return Remark{trace.line_of(tested),
                    fmt::format("{} {} {} is {}", compared(trace, *test, 0), sign,
                                compared(trace, *test, 1), trace.is_true(*test))};
    }
    if (earlier.site != event.site) {
      break;
    }
  }
  return std::nullopt;
}

std::vector<Remark> loops_before(const Trace& trace, Action action,
                                 const std::set<SourceLine>* lines) {
  struct Loop {
    Stretch stretch;
    std::vector<EventId> turns;
    EventId exit = 0;
    bool is_settled = false;
  };
  std::map<std::uint32_t, Loop> loops;
  for (const EventId id : trace.warps[trace.events[action.event].warp].branches) {
    const Event& branch = trace.events[id];
    const sim::Instruction& instruction = *branch.operation->instruction;
    const std::string_view line = trimmed(trace.program->text_of(instruction.site));
    if (!sim::has_lane(branch.lanes, action.lane) || !instruction.reads.empty() ||
        !(line.starts_with("for") || line.starts_with("while")) ||
        line.find("if") < line.find("//")) {
      continue;
    }
    const std::uint32_t pc = trace.pc_of(branch);
    if (!loops.contains(pc)) {
      loops[pc] = {stretch_of(trace, branch), {}, 0, id > action.event};
    }
    Loop& loop = loops[pc];
    loop.is_settled =
        loop.is_settled || loop.stretch.first >= pc || (loop.exit != 0 && id > action.event);
    if (loop.is_settled) {
      continue;
    }
    if (std::exchange(loop.exit, 0) != 0) {
      loop.turns.clear();
    }
    const std::uint32_t next = destination_of(trace, branch, action.lane);
    if (next == std::ranges::max(instruction.targets)) {
      loop.exit = id;
    } else {
      loop.turns.push_back(id);
    }
  }
  std::vector<Remark> remarks;
  for (const auto& [pc, loop] : loops) {
    // One that is left by `break` may have been entered many times, so its turns are not told.
    const Event& exit = trace.events[loop.exit];
    const auto is_other_exit = [&](const sim::Instruction& each) {
      return &each != exit.operation->instruction &&
             std::ranges::count(each.targets, loop.stretch.last) != 0;
    };
    const auto is_wanted = [&](const sim::Instruction& each) {
      return lines == nullptr || loop.turns.empty() ||
             lines->contains(trace.program->sites[each.site]);
    };
    const auto body = std::span(trace.launch_of(trace.events[action.event]).image->code)
                          .subspan(pc, loop.stretch.last - pc);
    if (loop.exit != 0 && !std::ranges::any_of(body, is_other_exit) &&
        std::ranges::any_of(body, is_wanted)) {
      remarks.push_back(describe_loop(trace, loop.turns, {loop.exit, action.lane}));
    }
  }
  return remarks;
}

}  // namespace labrun::explain
