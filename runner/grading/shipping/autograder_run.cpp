// Grades one submission inside Gradescope's container.
#include <fmt/core.h>

#include <algorithm>

#include "course/yaml_value.h"
#include "execute/tool.h"
#include "grading/formats/timestamp.h"
#include "grading/grades/addressees.h"
#include "grading/grades/gradebook.h"
#include "grading/grading_run.h"
#include "grading/intake/download.h"
#include "grading/intake/sorter.h"
#include "grading/pages/feedback_text.h"
#include "grading/shipping/autograder.h"
#include "report/text.h"
#include "support/files.h"
#include "support/json.h"
#include "support/lists.h"

namespace labrun::grading {
namespace {

// Gradescope takes output for HTML unless it is told otherwise.
Json with_text(Json object, const std::string& text) {
  object["output"] = printable(text);
  object["output_format"] = "text";
  object["visibility"] = "visible";
  return object;
}

void write_results(const fs::path& root, const Json& results) {
  write_file(root / "results" / "results.json", json_text(results, 2) + "\n");
}

Json test_of(const Mark& mark) {
  Json test{{"name", mark.exercise->id()}, {"max_score", mark.exercise->max_points()}};
  test["score"] = mark.points.value_or(0);
  const bool passed = mark.status == Status::graded && mark.record &&
                      mark.record->result.verdict == Verdict::passed;
  test["status"] = passed ? "passed" : "failed";
  return with_text(test, account_of(mark));
}

Json test_of(const LabCredit& entry) {
  const Credit& credit = entry.credit;
  std::string text =
      fmt::format("{} of {} questions answered, {} right. {} of {} predictions made.\n{}",
                  credit.answered, credit.questions, credit.right, credit.predictions_made,
                  credit.predictions_asked, entry.doubt);
  for (const std::string& mistake : credit.mistakes) {
    text += mistake + "\n";
  }
  return with_text({{"name", entry.lab->id + " notebook"},
                    {"score", entry.points.value_or(0)},
                    {"max_score", entry.most}},
                   text);
}

Json results_of(const Grade& grade) {
  Json tests = array_of(grade.marks, [](const Mark& mark) { return test_of(mark); });
  for (const LabCredit& entry : grade.credits) {
    tests.push_back(test_of(entry));
  }
  std::string text = fmt::format("{} A rung that asks for speed alone earns nothing here.\n{}",
                                 simulator_notice, amendments_of(grade));
  for (const std::string& remark : grade.student->contents.remarks) {
    text += remark + "\n";
  }
  if (!grade.total) {
    // Gradescope would add up the other tests, and so score the failure as zero.
    for (Json& test : tests) {
      test.erase("score");
    }
    return with_text(
        {{"tests", tests}},
        fmt::format("{}, so there is no score. Upload again, or tell your instructor.\n{}",
                    grade.awaits_lateness
                        ? "Gradescope did not say when this was handed in, or when it was due"
                        : "A file could not be judged",
                    text));
  }
  return with_text({{"score", *grade.total},
                    {"tests", tests},
                    {"leaderboard", {{{"name", "points"}, {"value", *grade.total}}}}},
                   text);
}

std::string text_in(const Json& object, const std::string& pointer) {
  const Json::json_pointer place(pointer);
  return object.contains(place) && object.at(place).is_string()
             ? object.at(place).get<std::string>()
             : "";
}

// A team has one score, so each member's entries count for all, and their reasons stay private.
std::vector<Adjustment> entries_for(const Json& users, const std::vector<Adjustment>& entries) {
  const std::vector<Identity> people = mapped(users, [](const Json& user) {
    return Identity{text_in(user, "/name"), text_in(user, "/sid"), text_in(user, "/email")};
  });
  const Addressees addressees(people);
  std::vector<Adjustment> own;
  for (Adjustment entry : entries) {
    const bool suits_an_upload =
        entry.kind != Adjustment::Kind::file && entry.kind != Adjustment::Kind::partner;
    if (suits_an_upload && !addressees.find(entry.student, entry.place).empty() &&
        find_entry(own, entry.kind, entry.subject) == nullptr) {
      entry.reason = people.size() > 1 ? "Decided by your instructor." : entry.reason;
      own.push_back(entry);
    }
  }
  return own;
}

// The rule's deadline comes before the assignment's, and an extension made in Gradescope before
// both.
Arrival arrival_in(const Json& metadata, const Json& users, const std::optional<LateRule>& rule) {
  const auto usual = parse_timestamp(text_in(metadata, "/assignment/due_date"));
  std::optional<std::int64_t> due = rule && rule->due ? rule->due : usual;
  for (const Json& user : users) {
    if (const auto own = parse_timestamp(text_in(user, "/assignment/due_date")); own > usual) {
      due = std::max(due, own);
    }
  }
  const auto submitted = parse_timestamp(text_in(metadata, "/created_at"));
  if (!submitted || !due) {
    return {.untold = "Gradescope gave no time or no deadline."};
  }
  return {.delay = *submitted - *due};
}

Json grade_submission(const Course& course, const fs::path& root) {
  const YamlValue settings = YamlValue::load(root / "source" / "autograder.yaml");
  require_confinement(settings.at("allow_unconfined").flag());
  const YamlValue* const only = settings.find("only");
  const Selection selection =
      select(course, only == nullptr ? std::vector<std::string>()
                                     : mapped(only->items(), &YamlValue::text));
  const RecordKeys keys(selection, {.seed = std::stoull(settings.at("seed").text())});
  const Adjustments adjustments =
      load_adjustments({root / "source" / "adjustments.yaml"}, selection);
  const fs::path described = root / "submission_metadata.json";
  const Json metadata = fs::exists(described) ? parse_json(read_file(described)) : Json::object();
  const Json users = metadata.value("users", Json::array());

  const TemporaryFolder scratch;
  const GradingFolder folder{scratch.folder()};
  const SourceStore store(folder.store());
  const Student student{.identity = {.arrival = arrival_in(metadata, users, adjustments.late)},
                        .contents = Sorter(selection, store, folder.sources())
                                        .sort(read_hand_in(root / "submission", store))};
  // One at a time, for the container has little memory and half a core.
  const JudgeQueue queue{course,
                         keys,
                         folder.sources(),
                         {folder.records()},
                         1,
                         [](const std::string&, std::size_t, std::size_t) {}};
  queue.judge(jobs_of({student}), {});
  const Grader grader{selection, keys, adjustments, folder.sources(), {folder.records()}, true};
  return results_of(grader.grade(student, entries_for(users, adjustments.entries)));
}

}  // namespace

bool run_autograder(const Course& course, const fs::path& root) {
  // This stands if the container is stopped for its time or memory.
  write_results(root, with_text({},
                                "The autograder was stopped before it had finished. Upload again, "
                                "or tell your instructor."));
  Json results;
  try {
    results = grade_submission(course, root);
  } catch (const std::exception& failure) {
    results = with_text(
        {}, fmt::format("The autograder failed, so there is no score. Tell your instructor: {}",
                        failure.what()));
  }
  write_results(root, results);
  return results.contains("score");
}

}  // namespace labrun::grading
