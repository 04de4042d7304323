// labrun demo with no GPU, through the real binary.
#include "cli/student.h"
#include "framework/catch.h"

using namespace labrun;
using test::Outcome;
using test::says;
namespace fs = std::filesystem;

namespace {

struct Lecturer : test::Student {
  Lecturer() {
    fs::copy(LABRUN_SOURCE_DIR "/tests/report/fixtures/recordings-1.json",
             root / "recordings.json");
    fs::copy(LABRUN_SOURCE_DIR "/tests/cli/fixtures/demo-1.yaml", root / script);
    write_file(root / "solutions/lab1/copy.correct.cu",
               read_file(root / "solutions/lab1/copy.cu") + "// Slowly.\n");
  }

  Outcome demo(const std::string& words) const { return run("demo --backend sim " + words); }

  std::string script = "solutions/lab1/demo.yaml";
};

}  // namespace

TEST_CASE_METHOD(Lecturer,
                 "a demonstration asks, shows the change, and plays labelled recordings") {
  const Outcome played = demo("lab1");
  CHECK(played.status == 0);
  std::size_t at = 0;
  for (const char* const next :
       {"block 1: Copying well (step 1 of 2)", "How slow is it?", "__global__", "14% of a copy",
        "8 ms; a recording from the NVIDIA H100", "That slow.", "And now?", "-// Slowly.", "14%",
        "55%", "The comment did it.", "block 2", "labs/lab1/copy.cu → solutions/lab1/copy.cu"}) {
    at = played.output.find(next, at);
    INFO(next << " in " << played.output);
    REQUIRE(at != std::string::npos);
  }
  CHECK_THAT(played.output, !says("measured"));
  CHECK_THAT(demo("lab1 --block 2").output, says("All of it.") && !says("14%"));
  CHECK(demo("lab1 --block 3").status == 2);
  CHECK_THAT(demo("").errors, says("name a lab"));
}

TEST_CASE_METHOD(Lecturer, "demo --check finds a wrong file, and a step with no time") {
  const Outcome ready = demo("--check");
  CHECK(ready.status == 0);
  CHECK_THAT(ready.output, says("copy.correct: a recording") && says("Every step will play."));

  edit("recordings.json", "\"correct\"", "\"coalesced\"");
  CHECK(demo("lab1").status == 1);
  CHECK_THAT(demo("--check").output, says("no recording") && says("1 step would fail"));
  edit("solutions/lab1/copy.cu", "i < n", "i <= n");
  const Outcome broken = demo("--check lab1");
  CHECK(broken.status == 1);
  CHECK_THAT(broken.output, says("3 steps would fail"));
}

TEST_CASE_METHOD(Lecturer, "a mistake in a demonstration's script gets its line") {
  edit(script, "copy.correct", "copy.corect");
  CHECK_THAT(demo("lab1").errors, says("demo.yaml:5") && says("'correct'"));
  CHECK_THAT(run("verify --backend sim").output, says("demo.yaml:5"));
  edit(script, "copy.corect", "copy.coalesced");
  CHECK_THAT(demo("lab1").errors, says("copy.coalesced.cu"));
  fs::remove(root / script);
  CHECK_THAT(demo("lab1").errors, says("lab1 has no demonstrations"));
}
