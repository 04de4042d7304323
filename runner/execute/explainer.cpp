#include "execute/explainer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "execute/comparison.h"
#include "execute/edit_search.h"
#include "execute/size_paths.h"
#include "execute/smallest_case.h"
#include "explain/barriers.h"
#include "explain/causes.h"
#include "explain/grids.h"
#include "explain/patterns.h"
#include "explain/story.h"
#include "explain/unwritten.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/phase_log.h"

namespace labrun {
namespace {

constexpr std::size_t most_explained_findings = 4;
constexpr std::size_t most_inputs_in_a_check = 64;
constexpr std::string_view barrier_advice = "Put __syncthreads()";
constexpr std::int64_t first_case_share = 2;
constexpr std::size_t cases_that_confirm = 3;
// A case is not tried if its bytes and its FLOPs come to more than so many times the effort left.
constexpr double work_for_an_instruction = 8;
constexpr double most_work_to_confirm = 150'000;

struct BlockSize : sim::Observer {
  void on_launch(sim::Grid& grid) override { threads = grid.launch.block.count(); }

  std::size_t threads = 0;
};

double work_in(const Problem& problem, const Sizes& sizes) {
  return problem.flops(sizes) + bytes_of_buffers(problem, sizes);
}

void add_sentence(std::string& message, std::string_view sentence) {
  message += message.empty() || sentence.empty() ? "" : " ";
  message += sentence;
}

std::size_t buffer_named(const std::vector<Argument>& buffers, const Finding& finding) {
  return static_cast<std::size_t>(
      std::ranges::find(buffers, finding.elements.at(0).buffer, &Argument::name) - buffers.begin());
}

char mark_for(FindingKind kind) {
  return kind == FindingKind::wrong_value ? explain::wrong_mark : explain::unwritten_mark;
}

std::optional<Finding> finding_of_kind(const Explainer::Attempt& attempt, std::size_t buffer,
                                       FindingKind kind) {
  for (Finding& finding : attempt.values.findings_in(attempt.results, buffer)) {
    if (finding.kind == kind && (kind != FindingKind::wrong_value || finding.elements.at(0).got)) {
      return std::move(finding);
    }
  }
  return std::nullopt;
}

void name_writer(Finding& finding, const explain::Trace& trace, OutputElement element) {
  const explain::Remark remark = explain::who_wrote(trace, element.buffer, element.offset);
  finding.where = finding.where.line > 0 ? finding.where : remark.where;
  if (const auto store = trace.store_behind(trace.final_element(element.buffer, element.offset))) {
    finding.threads = {trace.thread_of(trace.events[store->event].warp, store->lane)};
  }
  add_sentence(finding.message, remark.text);
}

void add_inputs(Finding& finding, const explain::Trace& trace, const InputComparison& inputs,
                bool in_full) {
  std::vector<std::string> marks;
  marks.reserve(trace.buffers.size());
  for (const explain::Array& buffer : trace.buffers) {
    marks.emplace_back(buffer.values.size(), explain::plain_mark);
  }
  for (const auto& [buffer, offset] : inputs.own.used) {
    marks[buffer][offset] = explain::used_mark;
  }
  const auto list = [&](const std::vector<explain::InputId>& all, char mark,
                        std::vector<std::string>& names) {
    for (const auto& [buffer, offset] : all) {
      marks[buffer][offset] = mark;
      if (in_full || names.size() < most_inputs_in_a_check) {
        names.push_back(trace.buffers[buffer].name_at(offset));
      }
    }
  };
  list(inputs.missing, explain::missing_mark, finding.missing_inputs);
  list(inputs.extra, explain::extra_mark, finding.extra_inputs);
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const bool shows_used =
        in_full || (trace.buffers[index].image && marks[index].size() <= most_inputs_in_a_check);
    if (marks[index].size() > 1 &&
        marks[index].find_first_of(shows_used ? "-+o" : "-+") != std::string::npos) {
      finding.grids.push_back(
          explain::input_grid(trace.buffers[index], marks[index], finding.elements.at(0).name()));
    }
  }
}

// For a case that cannot be followed or made smaller, where a small --size would show nothing.
Finding unexplained(const Problem& problem, Finding finding, const Trial& trial, bool may_shrink) {
  std::string advice = remark_in(finding);
  // Cases are checked in order, so the first has passed if a larger one fails.
  if (advice.empty() && may_shrink && !trial.has_photo() &&
      work_in(problem, trial.sizes) > work_in(problem, small_cases(problem).front().sizes)) {
    advice = fmt::format(
        "Your file passes a smaller case, and labrun cannot follow the values of this one. {}",
        trial.named.name.empty()
            ? "Look for what grows with the size: an index that overflows, a grid or a loop that "
              "stops short, or a sum in too narrow a type."
            : "Its inputs are made to show one kind of mistake, and its name says which.");
  }
  if (!advice.empty()) {
    finding.message = facts_in(finding) + " " + advice;
  }
  return finding;
}

}  // namespace

Explainer::Explainer(const Problem& problem, const LoadedFiles& files, const DeviceProperties& card,
                     std::int64_t effort)
    : problem_(problem),
      files_(files),
      card_(card),
      running_{effort},
      tracing_{effort},
      editing_{effort} {}

const Explainer::Attempt* Explainer::attempt(const Trial& trial) {
  for (const Attempt& known : attempts_) {
    const Trial& other = known.values.trial;
    if (other.sizes == trial.sizes && other.integers == trial.integers &&
        other.has_photo() == trial.has_photo() && other.named.name == trial.named.name) {
      return &known;
    }
  }
  if (work_in(problem_, trial.sizes) >
      work_for_an_instruction * static_cast<double>(running_.left)) {
    return nullptr;
  }
  try {
    ValueCase values(problem_, trial, files_, card_, running_);
    BlockSize blocks;
    std::optional<Contents> results = values.run(Side::student, values.inputs, running_, &blocks);
    if (results) {
      values.is_right(*results);  // It throws if these sizes leave the reference with a NaN.
      return &attempts_.emplace_back(
          Attempt{std::move(values), std::move(*results), blocks.threads});
    }
  } catch (const Error& failure) {
    log_phase(std::string("not explained: ") + failure.what());
  }
  return nullptr;
}

const Explainer::Attempt* Explainer::smaller_like(const Trial& failed, const Finding& finding) {
  if (!failed.named.name.empty()) {
    return nullptr;  // Its inputs exist only at its own sizes.
  }
  const std::size_t buffer = buffer_named(buffers_of(problem_), finding);
  const Attempt* smallest = nullptr;
  smallest_failing(problem_, failed.sizes, [&](const Sizes& sizes) {
    const Attempt* const smaller = attempt(trial_with(problem_, sizes, failed.seed));
    const bool fails = smaller != nullptr && finding_of_kind(*smaller, buffer, finding.kind);
    smallest = fails ? smaller : smallest;
    return fails;
  });
  return smallest;
}

// For a case that is too large to run again.
Finding Explainer::explained_smaller(const Finding& finding, const Trial& trial, bool may_shrink) {
  const Attempt* const smaller =
      may_shrink && remark_in(finding).empty() ? smaller_like(trial, finding) : nullptr;
  if (smaller == nullptr) {
    return unexplained(problem_, finding, trial, may_shrink);
  }
  Finding better = explained(finding, *smaller, false, true);
  better.message += fmt::format("\n{} {}: {}", trial.has_photo() ? "On the photo, with" : "With",
                                finding.test_case, facts_in(finding));
  return better;
}

// On a tiny case many edits work by chance, so the largest that are cheap enough have their say.
std::vector<const ValueCase*> Explainer::cases_to_confirm(const Attempt& shown,
                                                          const Attempt& first) {
  std::vector<Case> cases = small_cases(problem_);
  std::erase_if(cases, [](const Case& each) { return !each.photo.empty(); });
  std::ranges::sort(cases, {}, [&](const Case& each) { return work_in(problem_, each.sizes); });
  std::erase_if(cases, [&](const Case& each) {
    return each.sizes == shown.values.trial.sizes || each.sizes == first.values.trial.sizes;
  });
  while (cases.size() > 1 && work_in(problem_, cases.back().sizes) > most_work_to_confirm) {
    cases.pop_back();
  }
  std::vector<const ValueCase*> others;
  for (const Case& each : std::span(cases).last(std::min(cases.size(), cases_that_confirm))) {
    if (const Attempt* const other = attempt(make_trial(problem_, each, shown.values.trial.seed))) {
      others.push_back(&other->values);
    }
  }
  if (&first != &shown && (others.empty() || !first.values.trial.has_photo())) {
    others.push_back(&first.values);
  }
  return others;
}

void Explainer::add_cause(Finding& finding, const Attempt& shown, const Attempt& first,
                          OutputElement element, bool in_full) {
  const std::optional<explain::Trace> trace =
      trace_element(shown.values, Side::student, element, tracing_);
  if (!trace) {
    throw Error(shown.values.description() +
                " is too large to follow. Try smaller sizes with --size.");
  }
  log_phase("traced " + shown.values.description());
  const bool is_advised = finding.where.line > 0;  // By the search for larger cases.
  explain::Clues clues{.element = finding.elements.at(0)};
  const bool is_written = trace->final_element(element.buffer, element.offset).writer != 0;
  if (is_written) {
    name_writer(finding, *trace, element);
    finding.steps = explain::story_of(*trace, element.buffer, element.offset);
    const InputComparison inputs =
        finding.kind == FindingKind::warning
            ? InputComparison{explain::inputs_reaching(*trace, element.buffer, element.offset)}
            : compare_inputs(shown.values, *trace, shown.results, element, tracing_);
    add_inputs(finding, *trace, inputs, in_full);
    clues = {finding.elements[0],
             trace->store_behind(trace->final_element(element.buffer, element.offset)),
             inputs.own,
             inputs.missing,
             inputs.extra,
             inputs.are_same,
             explain::is_nearly_right(first.values.output(first.results, element.buffer))};
  } else if (finding.kind != FindingKind::warning) {
    clues.omission = explain::why_unwritten(*trace, element.buffer, element.offset);
    finding.where = finding.where.line > 0 ? finding.where : clues.omission->where;
    if (clues.omission->thread) {
      finding.threads = {*clues.omission->thread};
    }
  }
  log_phase("compared inputs");
  if (finding.kind == FindingKind::warning) {
    return;
  }
  if (!trace->is_cut && (!clues.omission || clues.omission->may_be_in_kernel)) {
    const std::vector<const ValueCase*> others = cases_to_confirm(shown, first);
    clues.edits =
        mending_edits(shown.values, *trace, others, explain::suspects_in(*trace, clues), editing_);
    clues.cases_mended = others.size() + 1;
    log_phase("tried edits");
  }
  clues.is_advised = is_advised;
  const explain::Remark cause = explain::cause_in(*trace, clues);
  add_sentence(finding.message, trimmed(cause.text));
  finding.other = cause.where == finding.where ? SourceLine() : cause.where;
}

Finding Explainer::explained(const Finding& finding, const Attempt& first, bool may_shrink,
                             bool is_first) {
  const std::vector<Argument>& buffers = first.values.buffers;
  const std::size_t buffer = buffer_named(buffers, finding);
  const std::string remark = remark_in(finding);
  // No one element is wrong here: it takes a GPU, another order of the threads, or all together.
  if (!finding_of_kind(first, buffer, finding.kind)) {
    Finding same = finding;
    const OutputElement element{
        buffer, offset_of(buffers[buffer], first.values.trial.sizes, finding.elements[0])};
    if (const std::optional<explain::Trace> trace = first.values.trace(Side::student, tracing_)) {
      same.message = facts_in(finding);
      name_writer(same, *trace, element);
      same.message = finding.kind == FindingKind::wrong_value ? same.message : facts_in(finding);
      add_sentence(same.message, remark);
    }
    return same;
  }
  const Attempt* const smaller =
      may_shrink && remark.empty() ? smaller_like(first.values.trial, finding) : nullptr;
  const Attempt& shown = smaller == nullptr ? first : *smaller;
  log_phase("shrunk to " + shown.values.description());
  Finding better = finding_of_kind(shown, buffer, finding.kind).value();
  better.message = facts_in(better);
  better.where = finding.where;
  better.test_case = shown.values.description();
  const char mark = mark_for(finding.kind);
  const explain::Output output = shown.values.output(shown.results, buffer);
  const explain::Output whole = first.values.output(first.results, buffer);
  if (is_first && output.marks.size() > 1 &&
      output.marks.find_first_not_of(explain::unwritten_mark) != std::string::npos) {
    better.grids = explain::output_grids(output, better.test_case);
  }
  const std::string pattern = explain::pattern_of(whole, mark, first.block_threads);
  add_sentence(better.message, &shown == &first ? pattern : "");
  add_cause(better, shown, first, {buffer, output.marks.find(mark)}, false);
  if (&shown != &first && whole.marks.size() > 1) {
    const auto count = std::ranges::count(whole.marks, mark);
    better.message +=
        fmt::format("\n{} {}, {} of the {} elements {} {}.",
                    first.values.trial.has_photo() ? "On the photo, with" : "With",
                    first.values.description(), count, whole.marks.size(),
                    count == 1 ? "is" : "are", mark == explain::wrong_mark ? "wrong" : "unwritten");
    add_sentence(better.message, pattern);
    if (is_first && static_cast<std::size_t>(count) < whole.marks.size()) {
      better.grids.push_back(explain::output_grids(whole, first.values.description()).front());
    }
  }
  add_sentence(better.message, remark);
  return better;
}

void Explainer::review_race(Finding& race, const Trial& trial) {
  const Attempt* const tried = attempt(trial);
  explain::BarrierWatch watch(race);
  if (tried != nullptr &&
      tried->values.run(Side::student, tried->values.inputs, running_, &watch) &&
      !watch.advice().empty()) {
    race.message = race.message.substr(0, race.message.find(barrier_advice)) + watch.advice();
  }
}

bool may_be_explained(const Finding& finding) {
  return is_about_values(finding) ||
         (finding.kind == FindingKind::race && finding.threads.size() == 2 &&
          finding.message.find(barrier_advice) != std::string::npos);
}

void Explainer::explain(std::vector<Finding>& findings, const Trial& trial, bool may_shrink) {
  std::size_t count = 0;
  for (Finding& finding : findings) {
    if (finding.kind == FindingKind::race && may_be_explained(finding)) {
      review_race(finding, trial);
    }
    if (!is_about_values(finding) || count == most_explained_findings) {
      continue;
    }
    // The case that failed may be a photo, which must not use up what the small ones need.
    const std::int64_t left = std::exchange(running_.left, count == 0 && remark_in(finding).empty()
                                                               ? first_case_share * running_.left
                                                               : running_.left / first_case_share);
    const Attempt* const first = attempt(trial);
    running_.left = left;
    try {
      finding = first != nullptr ? explained(finding, *first, may_shrink, count == 0)
                                 : explained_smaller(finding, trial, may_shrink);
      ++count;
    } catch (const Error& failure) {
      if (!trial.named.name.empty()) {
        finding = unexplained(problem_, finding, trial, may_shrink);
      }
      log_phase(std::string("not explained: ") + failure.what());
    }
  }
}

Finding Explainer::tell(const Attempt& shown, OutputElement element) {
  const explain::Output output = shown.values.output(shown.results, element.buffer);
  const char mark = output.marks.at(element.offset);
  Finding finding{mark == explain::plain_mark   ? FindingKind::warning
                  : mark == explain::wrong_mark ? FindingKind::wrong_value
                                                : FindingKind::unwritten_output};
  FindingElement& subject = finding.elements.emplace_back(output.got.element(element.offset));
  subject.got = mark == explain::unwritten_mark ? std::nullopt
                                                : std::optional(output.got.values[element.offset]);
  subject.expected = output.expected[element.offset];
  const std::string got = value_text(output.got.type, subject.got.value_or(0));
  const std::string expected = value_text(output.got.type, output.expected[element.offset]);
  const std::string name = output.got.name_at(element.offset);
  finding.message =
      mark == explain::plain_mark ? fmt::format("{} is {}, which is right.", name, got)
      : subject.got               ? fmt::format("{} is {} but should be {}.", name, got, expected)
                    : fmt::format("{} was never written, and should be {}.", name, expected);
  finding.test_case = shown.values.description();
  if (output.marks.size() > 1) {
    finding.grids = explain::output_grids(output, finding.test_case);
  }
  add_cause(finding, shown, shown, element, true);
  return finding;
}

}  // namespace labrun
