#include "cli/notebook_prompts.h"

#include <fmt/core.h>

#include "cli/context.h"
#include "cli/prompt.h"
#include "course/typed_values.h"
#include "judge/worksheet.h"
#include "practice/standing.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun {
namespace {

// One column of a worksheet.
struct Counting {
  EntryKind kind;
  std::string name;
  double within;
  std::string earlier;  // The last right reply, which as a formula may serve the next case too.
};

// False at the end of input.
bool ask_for_count(NotebookWriter& writer, const std::string& subject, const Sizes& sizes,
                   Count count, Counting& counting) {
  const auto judged = [&](const std::string& written) {
    return judge_count(written, sizes, count.truth, counting.within);
  };
  if (!count.right && judged(counting.earlier).right) {
    count = judged(counting.earlier);
    writer.write(counting.kind, subject, count.written);
  }
  if (count.right) {
    say(fmt::format("{}: {}", counting.name, count.written));
  }
  while (!count.right) {
    const std::optional<std::string> reply =
        ask(counting.name + ":", [&](const std::string& typed) { read_number(typed, sizes); });
    if (!reply || reply->empty()) {
      return reply.has_value();
    }
    writer.write(counting.kind, subject, *reply);
    count = judged(*reply);
    say(count.right ? "Right."
                    : fmt::format("That is {}. Try again, or press Enter to go on.", count.remark));
  }
  counting.earlier = count.written;
  return true;
}

}  // namespace

void ask_for_prediction(NotebookWriter& writer, const Exercise& exercise) {
  const Notebook notebook = Notebook::load(writer.file());
  say(exercise.is_project()
          ? "What percentage of the baseline's speed will your next version reach? 200 means twice "
            "as fast. Press Enter to skip."
          : fmt::format(
                "Predict first: once you have finished {}, what percentage of the speed of {} will "
                "it reach? Any guess counts, even a wrong one. Press Enter to skip.",
                exercise.id(), baseline_in_words(name_of(load_problem(exercise).baseline))));
  const std::optional<std::string> percent = ask("Your prediction, in %:", read_prediction);
  if (!percent) {
    return;
  }
  if (!percent->empty() || exercise.is_project() ||
      notebook.find(EntryKind::prediction, exercise.name) == nullptr) {
    writer.write(EntryKind::prediction, exercise.name, *percent);
  }
  if (exercise.on_ladder || exercise.is_project()) {
    say("For your worklog: what makes the kernel slow, and what will you change?");
    if (const std::string reason = ask("Your hypothesis:").value_or(""); !reason.empty()) {
      writer.write(EntryKind::hypothesis, exercise.name, reason);
    }
  }
}

void offer_prediction(const Workspace& workspace, const Exercise& exercise) {
  try {
    if (exercise.asks_prediction() && can_interrupt() &&
        Notebook::load(workspace.notebook_file(exercise.lab))
                .find(EntryKind::prediction, exercise.name) == nullptr &&
        !has_been_timed(workspace, exercise)) {
      NotebookWriter writer(workspace.notebook_file(exercise.lab));
      ask_for_prediction(writer, exercise);
      show("\n");
    }
  } catch (const Error& failure) {
    say(fmt::format("No prediction was saved. {}", as_sentence(failure.what())));
  }
}

void ask_for_worksheet(NotebookWriter& writer, const Exercise& exercise) {
  if (!exercise.worksheet) {
    return;
  }
  Counting flops{EntryKind::flops, "FLOPs", exercise.worksheet->flops_within};
  Counting bytes{EntryKind::bytes, "Bytes", exercise.worksheet->bytes_within};
  say("Give each count as a number, or as a formula that uses the sizes. A formula is then used "
      "for every case. Press Enter to skip.");
  for (const WorksheetRow& row :
       judge_worksheet(exercise, load_problem(exercise), Notebook::load(writer.file()))) {
    const std::string subject = worksheet_subject(exercise, row.label);
    show("\n");
    say(fmt::format("With {}", row.label));
    if (!ask_for_count(writer, subject, row.sizes, row.flops, flops) ||
        !ask_for_count(writer, subject, row.sizes, row.bytes, bytes)) {
      return;
    }
    if (!row.predicted) {
      const std::optional<std::string> regime =
          ask("What will limit its speed: compute, memory or overhead?", read_regime);
      if (!regime) {
        return;
      }
      if (!regime->empty()) {
        writer.write(EntryKind::regime, subject, name_of(read_regime(*regime)));
      }
    }
  }
}

}  // namespace labrun
