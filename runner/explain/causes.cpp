#include "explain/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/lists.h"
#include "support/wording.h"

namespace labrun::explain {
namespace {

constexpr std::size_t most_inputs_named = 4;
constexpr std::size_t most_lines_named = 6;
constexpr std::size_t most_loops_named = 2;

// "A[1][3] and B[3][2]", or "in[5] to in[255]" for a whole run of one input.
std::string inputs_in_words(const Trace& trace, const std::vector<InputId>& inputs,
                            bool with_values) {
  std::vector<std::string> words;
  for (auto first = inputs.begin(); first != inputs.end();) {
    const auto end =
        std::find_if(first, inputs.end(), [&](InputId each) { return each.first != first->first; });
    const Array& buffer = trace.buffers[first->first];
    const auto count = static_cast<std::size_t>(end - first);
    const std::size_t named =
        inputs.size() <= most_inputs_named ? count : std::min<std::size_t>(count, 2);
    if (count > named && std::prev(end)->second - first->second + 1 == count) {
      words.push_back(buffer.name_at(first->second) + " to " +
                      buffer.name_at(std::prev(end)->second));
    } else {
      for (const auto& [which, offset] : std::span(first, named)) {
        words.push_back(buffer.name_at(offset) +
                        (with_values ? " = " + short_number(buffer.values[offset]) : ""));
      }
      if (count > named) {
        words.push_back(fmt::format("{} more of {}", count - named, buffer.name));
      }
    }
    first = end;
  }
  return listed(words, "and");
}

std::string lines_in_words(const std::set<SourceLine>& lines) {
  std::vector<std::string> words;
  for (const SourceLine& line : lines) {
    if (line.file.empty()) {
      words.push_back(std::to_string(line.line));
    }
  }
  if (words.size() > most_lines_named) {
    return fmt::format("lines {} to {}", words.front(), words.back());
  }
  return words.empty() ? line_in_words(*lines.begin())
                       : (words.size() == 1 ? "line " : "lines ") + listed(words, "and");
}

std::string inputs_compared(const Trace& trace, const Clues& clues) {
  const std::string missing = inputs_in_words(trace, clues.missing, false);
  const std::string extra = inputs_in_words(trace, clues.extra, false);
  const std::string name = clues.element.name();
  if (!missing.empty() && !extra.empty()) {
    return fmt::format("{} uses {}, where it should use {}. ", name, extra, missing);
  }
  if (!missing.empty() || !extra.empty()) {
    return missing.empty() ? fmt::format("{} also uses {}, which it should not. ", name, extra)
                           : fmt::format("{} leaves out {}. ", name, missing);
  }
  const std::vector<InputId> used(clues.reach.used.begin(), clues.reach.used.end());
  return !clues.has_right_inputs ? ""
         : used.size() <= most_inputs_named
             ? fmt::format("It is made from the right input{}, {}. ", used.size() == 1 ? "" : "s",
                           inputs_in_words(trace, used, true))
             : "It is made from the right inputs. ";
}

// The writer's loops that may have lost an input: those that compute with inputs, or never ran.
std::vector<Remark> loops_of(const Trace& trace, const Clues& clues) {
  if (!clues.store || (clues.missing.empty() && clues.extra.empty())) {
    return {};
  }
  if (!clues.edits.empty()) {
    std::vector<Remark> loops = loops_before(trace, *clues.store);
    std::erase_if(loops, [&](const Remark& loop) { return loop.where != clues.edits[0].where; });
    return loops;
  }
  std::vector<Remark> loops = loops_before(trace, *clues.store, &clues.reach.arithmetic);
  loops.resize(
      clues.missing.empty() || clues.extra.empty() ? std::min(loops.size(), most_loops_named) : 0);
  return loops;
}

std::optional<SourceLine> load_of(const Trace& trace, InputId input) {
  const std::optional<Action> load = first_load_of(trace, input);
  return load ? std::optional(trace.line_of(trace.events[load->event])) : std::nullopt;
}

// A load of the same buffer as this input, whether of this element or of another.
const Event* load_from_buffer(const Trace& trace, InputId input) {
  const auto load = std::ranges::find_if(trace.accesses, [&](const Access& access) {
    return access.by == Access::By::load && access.memory == input.first;
  });
  return load == trace.accesses.end() ? nullptr : &trace.events[load->event];
}

Remark advice_on_missing(const Trace& trace, const Clues& clues) {
  const InputId input = clues.missing.front();
  const std::string name = trace.buffers[input.first].name_at(input.second);
  if (const std::optional<SourceLine> load = load_of(trace, input)) {
    const std::set<SourceLine>& lines = clues.reach.arithmetic;
    return {*load, fmt::format("{} is loaded on {}, but does not get from there to {}. Check the "
                               "indices and tests on the way{}, "
                               "and look for an = that overwrites it.",
                               name, line_in_words(*load), clues.element.name(),
                               lines.empty() ? "" : ", and on " + lines_in_words(lines))};
  }
  if (trace.is_cut) {
    return {{},
            "Find the line that should load " + name +
                ", and check its index and the tests around it."};
  }
  const Event* const other = load_from_buffer(trace, input);
  if (other == nullptr) {
    return {{},
            fmt::format("No thread loads anything from {}. Find the line that should, and check "
                        "the loops and tests around it.",
                        trace.buffers[input.first].name)};
  }
  const LaunchRecord& launch = trace.launch_of(*other);
  return {trace.line_of(*other),
          fmt::format("No thread loads {}. Check the index on {}, the loops and tests around it, "
                      "and whether the {} from {} are enough.",
                      name, line_in_words(trace.line_of(*other)), shape_in_words(launch),
                      line_in_words(line_that_sizes_grid(*trace.program, launch)))};
}

Remark advice_without_edit(const Trace& trace, const Clues& clues) {
  if (const std::optional<SourceLine> load =
          clues.extra.empty() ? std::nullopt : load_of(trace, clues.extra.front())) {
    return {*load,
            fmt::format("Check the index of the load on {}, and each index on the way from there.",
                        line_in_words(*load))};
  }
  if (!clues.missing.empty()) {
    return advice_on_missing(trace, clues);
  }
  const std::set<SourceLine>& lines = clues.reach.arithmetic;
  const std::string where = lines.empty() ? "" : " on " + lines_in_words(lines);
  const SourceLine only = lines.size() == 1 ? *lines.begin() : SourceLine();
  if (!std::isfinite(clues.element.got.value_or(0))) {
    return {only, fmt::format("Run `labrun explain` on the file, and find the first step{} that "
                              "gives a NaN or an infinity.",
                              where)};
  }
  if (clues.has_right_inputs && clues.is_nearly_right) {
    return {only, fmt::format("Every wrong value is close to the right one. Check the constants{}, "
                              "and how each step rounds.",
                              where)};
  }
  if (clues.has_right_inputs) {
    return {
        only,
        fmt::format("Compare the arithmetic{} with what it should compute. `labrun explain` shows "
                    "each step of it, with the values.",
                    where)};
  }
  return {{},
          clues.is_advised
              ? ""
              : "Run `labrun explain` on the file, and compare each step with what you meant."};
}

Remark advice_on_edits(const Clues& clues) {
  const std::vector<Edit>& edits = clues.edits;
  Remark advice{
      edits[0].where,
      fmt::format("Look at {}: labrun tried {} there on {} cases, and every output came out right.",
                  line_in_words(edits[0].where), edits[0].words, clues.cases_mended)};
  std::vector<std::string> others;
  for (const Edit& edit : std::span(edits).subspan(1)) {
    others.push_back(fmt::format("{} on {}", edit.words, line_in_words(edit.where)));
  }
  advice.text +=
      others.empty() ? "" : fmt::format(" The same goes for {}.", listed(others, "and for"));
  return advice;
}

}  // namespace

Remark who_wrote(const Trace& trace, std::size_t buffer, std::size_t offset) {
  const Span element = trace.final_element(buffer, offset);
  const std::string name = trace.buffers[buffer].name_at(offset);
  const Access& last = trace.write_of(element);
  const bool is_by_call = last.by == Access::By::host_copy || last.by == Access::By::host_fill;
  const SourceLine call = is_by_call ? trace.host_steps[last.event].where : SourceLine();
  if (const std::optional<Action> store = trace.store_behind(element)) {
    const Event& event = trace.events[store->event];
    const std::string thread = as_sentence(trace.thread_of(event.warp, store->lane).in_words());
    const std::string line = line_in_words(trace.line_of(event));
    const std::string_view who = std::string_view(thread).substr(0, thread.size() - 1);
    return {trace.line_of(event),
            is_by_call ? fmt::format("{} made the value on {}, and {} copied it to {}.", who, line,
                                     line_in_words(call), name)
            : last.by == Access::By::update
                ? fmt::format("{} was the last to update {}, on {}.", who, name, line)
                : fmt::format("{} wrote {} on {}.", who, name, line)};
  }
  if (is_by_call) {
    return {call, fmt::format("{} is as {} {} it, and no thread has written it since.", name,
                              line_in_words(call),
                              last.by == Access::By::host_fill ? "filled" : "copied")};
  }
  return {trace.launches.empty() ? SourceLine() : trace.launches.back().where, ""};
}

std::vector<SourceLine> suspects_in(const Trace& trace, const Clues& clues) {
  if (clues.omission) {
    return {clues.omission->cause, clues.omission->where};
  }
  if (clues.missing.empty() && clues.extra.empty()) {
    return {clues.reach.arithmetic.begin(), clues.reach.arithmetic.end()};
  }
  std::vector<SourceLine> lines{advice_without_edit(trace, clues).where};
  for (const Remark& loop :
       clues.store ? loops_before(trace, *clues.store) : std::vector<Remark>()) {
    lines.push_back(loop.where);
  }
  return lines;
}

Remark cause_in(const Trace& trace, const Clues& clues) {
  if (clues.omission) {
    const Omission& omission = *clues.omission;
    const Remark advice =
        clues.edits.empty() ? Remark{omission.cause, omission.advice} : advice_on_edits(clues);
    // An edit on another line shows that the index itself is at fault, so it tells nothing.
    const bool is_reason =
        clues.edits.empty() || advice.where == omission.cause || !omission.thread;
    return {advice.where, omission.text + (is_reason ? omission.reason : "") + " " + advice.text};
  }
  std::string text = inputs_compared(trace, clues);
  const std::vector<std::string> loops = mapped(loops_of(trace, clues), &Remark::text);
  if (!loops.empty()) {
    text +=
        fmt::format("In that thread, {}{}. ", loops[0], loops.size() > 1 ? "; " + loops[1] : "");
  }
  const Remark advice =
      clues.edits.empty() ? advice_without_edit(trace, clues) : advice_on_edits(clues);
  return {advice.where, text + advice.text};
}

}  // namespace labrun::explain
