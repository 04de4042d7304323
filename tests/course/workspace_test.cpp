// Finding the course and a file, the history, and the score that follows from it.
#include "workspace/workspace.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "framework/catch.h"
#include "framework/tiny_course.h"
#include "support/json.h"
#include "support/lines.h"
#include "workspace/digest.h"
#include "workspace/history.h"
#include "workspace/lookup.h"
#include "workspace/scoreboard.h"

using namespace labrun;
using test::says;
namespace fs = std::filesystem;

namespace {

const char* const history_fixture = LABRUN_SOURCE_DIR "/tests/course/fixtures/history-1.jsonl";

Workspace make_workspace(const test::TinyCourse& course) {
  Workspace workspace{course.root.parent_path() / "mine"};
  write_file(workspace.record_file(),
             read_file(LABRUN_SOURCE_DIR "/tests/course/fixtures/workspace-1.json"));
  write_file(workspace.root / "lab1/copy.cu", "");
  return workspace;
}

}  // namespace

TEST_CASE("the course is found by option, environment, workspace, program and source tree") {
  const test::TinyCourse course;
  const test::TinyCourse other;
  CHECK(find_course({.option = course.root, .environment = other.root}) == course.root);
  CHECK(find_course({.environment = other.root, .workspace = make_workspace(course)}) ==
        other.root);
  CHECK(find_course({.workspace = make_workspace(course), .source_tree = other.root}) ==
        course.root);
  CHECK(find_course({.program = course.root / "build/bin/labrun", .source_tree = other.root}) ==
        course.root);
  write_file(course.root / "usr/share/labrun/course.yaml", "");
  CHECK(find_course({.program = course.root / "usr/bin/labrun"}) ==
        course.root / "usr/share/labrun");
  CHECK_THROWS_WITH(find_course({.option = course.root / "labs", .source_tree = other.root}),
                    says("has no course.yaml"));
}

TEST_CASE("a file is looked up here, then in the workspace, then in the course") {
  const test::TinyCourse tiny;
  const Course course = load_course(tiny.root);
  const Lookup checkout(course, tiny.root);
  for (const char* typed : {"lab1/copy.cu", "labs/lab1/copy.cu", "lab1/copy", "copy"}) {
    const Target target = checkout.find(typed, {});
    CHECK(target.path == tiny.root / "labs/lab1/copy.cu");
    CHECK(target.origin == Origin::workspace);
  }
  CHECK(checkout.find("solutions/lab1/copy.cu", {}).origin == Origin::solution);
  CHECK(checkout.find("graders/copy.cu", {}).origin == Origin::elsewhere);
  CHECK(checkout.expand("solutions/lab1/") == std::vector<std::string>{"solutions/lab1/copy.cu"});
  CHECK_THROWS_WITH(checkout.find("lab1/cpy.cu", {}), says("Did you mean 'lab1/copy.cu'?"));
  CHECK_THROWS_WITH(checkout.find("lab1/copy.cu", "lab1/cop"), says("Did you mean 'lab1/copy'?"));

  const Workspace mine = make_workspace(tiny);
  const Lookup inside(course, mine.root / "lab1");
  CHECK(inside.find("lab1/copy.cu", {}).path == mine.root / "lab1/copy.cu");
  CHECK(inside.find("copy.cu", {}).workspace.root == mine.root);
  fs::remove(mine.root / "lab1/copy.cu");
  CHECK(inside.find("lab1/copy.cu", {}).origin == Origin::elsewhere);
  fs::create_symlink(tiny.root / "solutions/lab1/copy.cu", mine.root / "lab1/copy.cu");
  CHECK(inside.find("lab1/copy.cu", {}).origin == Origin::solution);
}

TEST_CASE("a digest sees edits to a file or its headers, but not how they were saved") {
  const std::string clean = digest_of({{"", "a\nb\n"}, {"tile.h", "c\n"}});
  CHECK(digest_of({{"",
                    "\xEF\xBB\xBF"
                    "a\r\nb\r\n"},
                   {"tile.h", "c"}}) == clean);
  CHECK(digest_of({{"", "a\nb\n"}, {"tile.h", "d\n"}}) != clean);
  CHECK(digest_of({{"", "ab\n"}, {"tile.h", "c\n"}}) != clean);
}

TEST_CASE("the history keeps its format, and survives a crash and runs side by side") {
  const test::ScratchFolder scratch;
  const std::vector<Attempt> attempts = read_history(history_fixture);
  const fs::path history = scratch.path() / "new/history.jsonl";
  for (const Attempt& attempt : attempts) {
    append_attempt(history, attempt);
  }
  const std::string written = read_file(history);
  const std::string stored = read_file(history_fixture);
  REQUIRE(lines_of(written).size() == lines_of(stored).size());
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    nlohmann::json line = nlohmann::json::parse(lines_of(written)[index]);
    if (line.contains("speed")) {
      line["speed"].erase("percent");  // It follows from the two times.
    }
    CHECK(line == nlohmann::json::parse(lines_of(stored)[index]));
  }

  write_file(history, read_file(history) + R"({"backend":"si)");
  const pid_t child = fork();
  for (int count = 0; count < 100; ++count) {
    append_attempt(history, attempts.front());
  }
  if (child == 0) {
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  CHECK(read_history(history).size() == 203);
  CHECK_THROWS_WITH(read_history(scratch.write("later", "{\"format\":3}\n")), says("newer labrun"));
}

TEST_CASE("the history reads back every kind of finding") {
  const test::ScratchFolder scratch;
  Experiment experiment;
  for (int kind = 0; kind <= static_cast<int>(last_finding_kind); ++kind) {
    experiment.diagnoses.push_back({static_cast<FindingKind>(kind)});
  }
  append_attempt(scratch.path() / "history.jsonl", {.experiment = experiment});
  const Experiment read =
      read_history(scratch.path() / "history.jsonl").at(0).experiment.value_or(Experiment());
  CHECK(std::ranges::equal(read.diagnoses, experiment.diagnoses, {}, &Experiment::Diagnosis::kind,
                           &Experiment::Diagnosis::kind));
  CHECK(std::ranges::count(read.diagnoses, FindingKind::serial_wgmma,
                           &Experiment::Diagnosis::kind) == 1);
}

TEST_CASE("a score belongs to the file as it is now") {
  const test::TinyCourse tiny;
  const Course course = load_course(tiny.root);
  std::vector<Attempt> history = read_history(history_fixture);
  const auto score_with = [&](const std::string& digest) {
    return score(course, history, [&](const Exercise&) { return digest; }).labs[0].exercises[0];
  };
  CHECK(score_with("aaaa").points.earned == 7);
  CHECK(score_with("aaaa").best_speed.value_or(Timing{}).percent() == 75);
  CHECK(score_with("bbbb").points.earned == 3);
  CHECK(score_with("bbbb").points.pending == 4);
  CHECK_FALSE(score_with("bbbb").best_speed);
  CHECK(score_with("cccc").stale);
  CHECK(score_with("cccc").points.earned == 0);

  history.push_back({.exercise = "lab1/copy", .digest = "aaaa", .verdict = Verdict::error});
  CHECK(score_with("aaaa").points.earned == 7);
  history.push_back({.exercise = "lab1/copy", .digest = "aaaa", .verdict = Verdict::failed});
  CHECK(score_with("aaaa").points.earned == 0);
  CHECK_FALSE(score_with("aaaa").stale);
}
