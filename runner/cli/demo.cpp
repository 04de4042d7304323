// labrun demo: plays a lecture's demonstrations step by step, or tests them the night before.
#include <fmt/core.h>

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/course_kernels.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/prompt.h"
#include "course/demonstrations.h"
#include "execute/check_runner.h"
#include "report/render_demo.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/rooflines.h"

namespace labrun::demo_command {
namespace {

// Where a step's times come from. Both ways throw an Error that says why there are none.
class Stage {
 public:
  Stage(const CommandContext& context, std::optional<Backend> backend)
      : course_(context.course()), gpu_(course_, context.workspace(), backend) {}

  const std::string& no_gpu() const { return gpu_.card().no_gpu; }

  std::vector<DemoBar> measure(const DemoStep& step) {
    if (step.rung != nullptr) {
      return bars_of(
          step,
          {time_solution(course_, *step.exercise, load_problem(*step.exercise), *step.rung, &gpu_)},
          {.device = gpu_.card().device.name});
    }
    if (!roofs_) {
      const Progress progress(gpu_.card().device.name, "measuring its roofs");
      roofs_ = gpu_.measure_roofs();
    }
    return bars_of(step, time_course_kernels(course_, *step.exercise, &gpu_), *roofs_);
  }

  std::vector<DemoBar> recall(const DemoStep& step) const {
    Roofline recorded = recorded_roofline(course_);
    const std::string rung = step.rung == nullptr ? "" : step.exercise->name_below_top(*step.rung);
    std::erase_if(recorded.kernels, [&](const TimedKernel& kernel) {
      return kernel.exercise != step.exercise->id() || kernel.rung != rung;
    });
    return bars_of(step, recorded.kernels, recorded.roofs);
  }

 private:
  static std::vector<DemoBar> bars_of(const DemoStep& step, const std::vector<TimedKernel>& kernels,
                                      const Roofs& roofs) {
    if (kernels.empty()) {
      throw Error("{} has no recording. Run `labrun record {}` on a machine with a GPU.",
                  step.name(), step.exercise->id());
    }
    const std::string baseline(name_of(load_problem(*step.exercise).baseline));
    return mapped(kernels, [&](const TimedKernel& kernel) {
      return DemoBar{kernel, baseline, roofs};
    });
  }

  const Course& course_;
  GpuAtHand gpu_;
  std::optional<Roofs> roofs_;
};

struct Block {
  std::string heading;
  std::vector<DemoStep> steps;
};

std::vector<Block> chosen_blocks(const CommandContext& context, const Arguments& arguments) {
  const Course& course = context.course();
  const Lab* const named =
      arguments.has("LAB") ? &context.lab(arguments.all("LAB").front()) : nullptr;
  if (named == nullptr && (!arguments.has("--check") || arguments.has("--block"))) {
    throw Error("name a lab, as in `labrun demo {}`.", course.labs.front().id);
  }
  std::vector<Block> blocks;
  for (const Lab& lab : course.labs) {
    if (named == nullptr || named == &lab) {
      int number = 0;
      for (Demonstration& each : load_demonstrations(course, lab)) {
        blocks.push_back(
            {fmt::format("{}, block {}: {}", lab.id, ++number, each.title), std::move(each.steps)});
      }
    }
  }
  if (blocks.empty()) {
    throw Error(
        "{} has no demonstrations. They are kept in solutions/LAB/demo.yaml, so the students' copy "
        "of a course has none.",
        named != nullptr ? named->id : "this course");
  }
  const auto only = whole_number_in(arguments, "--block", 1, static_cast<unsigned>(blocks.size()));
  return only ? std::vector{blocks[*only - 1]} : blocks;
}

std::string code_of(const DemoStep& step) {
  return render_demo_code(step, step.before.empty() ? "" : read_source(step.before).text,
                          read_source(step.file).text, output_terminal());
}

// Without a terminal it does not wait.
bool goes_on(const std::string& to_what) {
  show("\n");
  if (!can_ask()) {
    return true;
  }
  const std::optional<std::string> reply = ask(fmt::format("Enter: {}. q: stop.", to_what));
  show("\n");
  return reply && lower_case(*reply) != "q";
}

// Returns whether to go on. Each screen leaves room for the prompt.
bool show_by_screens(const std::string& text, const Terminal& terminal) {
  const std::size_t room = std::max<std::size_t>(terminal.height, 12) - 3;
  std::size_t shown = 0;
  for (const std::string_view line : lines_of(text)) {
    if (shown > 0 && shown % room == 0 && can_ask() && !goes_on("more of the code")) {
      return false;
    }
    show(std::string(line) + "\n");
    ++shown;
  }
  return true;
}

// A lecture cannot wait for a GPU that fails, so the recording stands in.
std::vector<DemoBar> bars_in_lecture(Stage& stage, const DemoStep& step) {
  if (stage.no_gpu().empty()) {
    try {
      return stage.measure(step);
    } catch (const Error& failure) {
      say(as_sentence(failure.what()) + "\n");
    }
  }
  try {
    return stage.recall(step);
  } catch (const Error& failure) {
    say(as_sentence(failure.what()) + "\n");
    return {};
  }
}

ExitStatus play(Stage& stage, const std::vector<Block>& blocks) {
  const Terminal terminal = output_terminal();
  ExitStatus status = ExitStatus::success;
  for (const Block& block : blocks) {
    std::vector<DemoBar> bars;
    for (std::size_t index = 0; index < block.steps.size(); ++index) {
      const DemoStep& step = block.steps[index];
      if ((index > 0 || &block != blocks.data()) &&
          !goes_on(index > 0 ? "the next step" : "the next block")) {
        return status;
      }
      Page page(terminal);
      page.paragraph(
          fmt::format("{} (step {} of {})", block.heading, index + 1, block.steps.size()),
          Ink::bold);
      show(page.gap().add("Predict: ", Ink::yellow).paragraph(step.ask).text());
      if (!goes_on("show the code")) {
        return status;
      }
      if (!show_by_screens(code_of(step), terminal) ||
          !goes_on(stage.no_gpu().empty() ? "run it" : "play its recording")) {
        return status;
      }
      const std::vector<DemoBar> fresh = bars_in_lecture(stage, step);
      status = fresh.empty() ? ExitStatus::falls_short : status;
      bars.insert(bars.end(), fresh.begin(), fresh.end());
      show(render_demo_bars(bars, fresh.size(), terminal) + "\n");
      say(step.explain);
    }
  }
  return status;
}

// Returns where its time will come from. Throws an Error if it is wrong, or would have none.
std::string rehearse(Stage& stage, const DemoStep& step) {
  code_of(step);
  const Progress progress(step.name(), "checking");
  const Observation seen =
      run_check({.source = read_source(step.file), .problem = load_problem(*step.exercise)});
  if (const Finding* const error = first_error(seen.findings)) {
    throw Error("{} is not correct. {}", step.file.string(), error->message);
  }
  if (!seen.not_judged.empty() && !seen.not_run) {
    throw Error("{} could not be checked. {}", step.file.string(), seen.not_judged);
  }
  return origin_of((stage.no_gpu().empty() ? stage.measure(step) : stage.recall(step)).front());
}

ExitStatus check(Stage& stage, const std::vector<Block>& blocks) {
  int failures = 0;
  for (const Block& block : blocks) {
    show(Page(output_terminal()).paragraph(block.heading, Ink::bold).text());
    for (const DemoStep& step : block.steps) {
      RungState state = RungState::passed;
      std::string outcome;
      try {
        outcome = rehearse(stage, step);
      } catch (const Error& failure) {
        state = RungState::failed;
        outcome = as_sentence(failure.what());
        ++failures;
      }
      Page page(output_terminal());
      add_sign(page.add("  "), state);
      show(page.add(" " + step.name() + ": ").paragraph(outcome).text());
    }
  }
  show("\n");
  if (!stage.no_gpu().empty()) {
    say("Nothing will be timed live here. " + as_sentence(stage.no_gpu()));
  }
  say(failures == 0 ? "Every step will play." : counted(failures, "step") + " would fail.");
  return failures == 0 ? ExitStatus::success : ExitStatus::falls_short;
}

ExitStatus run(const Arguments& arguments) {
  const CommandContext context(arguments);
  const std::vector<Block> blocks = chosen_blocks(context, arguments);
  Stage stage(context, backend_in(arguments));
  return arguments.has("--check") ? check(stage, blocks) : play(stage, blocks);
}

const Registration registration(
    {.name = "demo",
     .group = Group::teaching,
     .summary = "Play a lecture's demonstrations: predict, see the change, and run it",
     .options = {{.name = "LAB", .help = "A lab such as lab3; with --check, all by default"},
                 {.name = "--block", .value = "N", .help = "Only this block of the lecture"},
                 {.name = "--check", .help = "Test that every step will play on this machine"},
                 backend_option()},
     .run = run});

}  // namespace
}  // namespace labrun::demo_command
