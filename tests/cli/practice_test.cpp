// The practice loop and labrun verify, through the real binary.
#include <csignal>
#include <cstdio>

#include "cli/student.h"
#include "framework/catch.h"
#include "support/picture.h"

using namespace labrun;
using test::Outcome;
using test::says;
namespace fs = std::filesystem;

namespace {

// The tiny course with a second exercise, a worksheet, and all that verify asks for.
struct Learner : test::Student {
  std::string starter = read_file(root / "labs/lab1/copy.cu");
  std::string solution = read_file(root / "solutions/lab1/copy.cu");

  Learner() {
    const std::string lesson = "# Copy\n\nThe idea.\n\n## Hint 1\n\nLook.\n\n## Hint 2\n\nSwap.\n";
    write_file(root / "labs/lab1/copy.md", lesson);
    write_file(root / "labs/lab1/count.md", lesson);
    write_file(root / "labs/lab1/count.cu", solution);
    write_file(root / "solutions/lab1/copy.coalesced.cu", solution);
    edit("course.yaml", "points: 1", "points: 0");
    write_file(
        root / "course.yaml",
        read_file(root / "course.yaml") +
            "      - {id: count, title: Count, grader: copy, rungs: [{name: counted, points: 3}],\n"
            "         worksheet: {cases: [{n: 1024}, {n: 2^26}]}}\n");
    run("init .");
  }

  void use_pictures() const {
    const fs::path invert = LABRUN_SOURCE_DIR "/tests/cli/fixtures/invert";
    fs::copy(invert, root / "graders",
             fs::copy_options::overwrite_existing | fs::copy_options::recursive);
    write_file(folder / "lab1/copy.cu", read_file(invert / "copy.cu"));
  }

  Outcome verify(const std::string& words = "") const {
    return run("verify --backend sim " + words);
  }
};

}  // namespace

TEST_CASE_METHOD(Learner, "init refreshes untouched starters, and never an edit") {
  CHECK(read_file(folder / "lab1/copy.cu") == starter);
  CHECK_THAT(read_file(folder / "lab1/copy.md"), says("The idea.") && !says("Swap."));
  write_file(folder / "lab1/copy.cu", "// Mine.\n");
  fs::remove(folder / "lab1/copy.md");
  write_file(root / "labs/lab1/copy.cu", starter + "// Newer.\n");
  write_file(root / "labs/lab1/count.cu", solution + "// Newer.\n");
  CHECK_THAT(run("init .").output, says("Added 1 file.") && says("Kept your lab1/copy.cu"));
  CHECK(read_file(folder / "lab1/copy.cu") == "// Mine.\n");
  CHECK(read_file(folder / "lab1/count.cu") == solution + "// Newer.\n");
  CHECK(run("init ../course/labs").status == 2);
}

TEST_CASE_METHOD(Learner, "each reset keeps a backup of its own") {
  for (const std::string text : {"first", "second"}) {
    write_file(folder / "lab1/copy.cu", text);
    CHECK(run("reset lab1/copy.cu").status == 0);
  }
  CHECK(read_file(folder / "lab1/copy.cu") == starter);
  CHECK(read_file(folder / ".labrun/backups/lab1/copy.1.cu") == "first");
  CHECK(read_file(folder / ".labrun/backups/lab1/copy.2.cu") == "second");
}

TEST_CASE_METHOD(Learner, "a learner goes from the lesson through hints to the next exercise") {
  CHECK_THAT(run("").output, says("You are at lab1/copy"));
  CHECK_THAT(run("show").output, says("The idea.") && !says("Look."));
  CHECK_THAT(run("hint").output, says("Look.") && !says("Swap."));
  CHECK_THAT(run("hint").output, says("Look.") && says("Swap."));
  CHECK(run("solution").status == 1);
  CHECK(run("solution --insist").output == solution);
  run("predict 90 --because 'The stores are strided.'");
  CHECK_THAT(check("").output, says("You predicted 90%. 0 of 6 points.\n  Stuck? labrun hint"));

  write_file(folder / "lab1/copy.cu", solution);
  CHECK_THAT(check("").output, says("labrun next"));
  CHECK(run("solution").output == solution);
  CHECK_THAT(run("next").output, says("lab1/count · 3 points"));
  CHECK_THAT(run("score").output, says("Notebook: 1 of 1 prediction made"));
  const nlohmann::json step = run("worklog --json").json().at("steps").at(0);
  CHECK(step.at("hypothesis") == "The stores are strided.");
  CHECK(step.at("versions").at(0).at("evidence").at("global_store_sector_ratio") == 8);
  CHECK(step.at("versions").at(1).at("verdict") == "passed");
}

TEST_CASE_METHOD(Learner, "a worksheet needs right counts, and any prediction") {
  const std::string worksheet = "worksheet count --backend sim ";
  CHECK(check("lab1/count.cu").status == 1);
  CHECK_THAT(run(worksheet + "--flops 0 --bytes 4*n --regimes c,c").output, says("4*n: too few"));
  CHECK(points() == 0);
  CHECK(run(worksheet + "--bytes 8*n").status == 0);
  CHECK(points() == 3);

  // The notebook alone decides, with or without a check, as it does for `grade`.
  edit("../here/lab1/notebook.txt", "8*n", "9*n");
  CHECK(points() == 0);
  edit("../here/lab1/notebook.txt", "9*n", "8*n");
  fs::remove(folder / ".labrun/history.jsonl");
  CHECK(points() == 3);
}

TEST_CASE_METHOD(Learner, "with no GPU, a learner proves each technique and completes the course") {
  fs::copy(LABRUN_SOURCE_DIR "/tests/report/fixtures/recordings-1.json", root / "recordings.json");
  edit("course.yaml", "speed_only: true", "evidence: {global_load_sector_ratio: {at_most: 1.1}}");
  write_file(root / "graders/card.yaml",
             read_file(root / "graders/copy.yaml") + "gpu_only: true\n");
  write_file(
      root / "course.yaml",
      read_file(root / "course.yaml") +
          "      - {id: card, title: Card, grader: card, rungs: [{name: ran, points: 5}]}\n");
  for (const fs::path& place : {root / "graders", root / "labs/lab1", folder / "lab1"}) {
    write_file(place / "card.cu", solution);
  }
  write_file(root / "labs/lab1/card.md", "# Card\n");
  write_file(folder / "lab1/copy.cu", solution);
  run("worksheet count --backend sim --flops 0 --bytes 8*n --regimes c,c");
  CHECK(run("score --json").json().at("complete") == false);

  CHECK_THAT(check("lab1/copy.cu").output,
             says("6 of 6 points proven, speed not measured for 4") && says("To measure your own"));
  CHECK_THAT(run("predict copy 90").output, says("A recording, not your own speed"));
  CHECK_THAT(check("lab1/copy.cu").output, says("A recording, not your own speed"));
  for (const std::string command : {"next", "status"}) {
    CHECK_THAT(run(command).output, says("You have completed the course.") && says("lab1/card"));
  }
  const nlohmann::json score = run("score --json").json();
  CHECK(score.at("complete") == true);
  CHECK(score.at("points") == 5);
  CHECK(score.at("pending_points") == 4);
  CHECK(score.at("proven_points") == 9);

  write_file(folder / "lab1/card.cu", "This does not compile.");
  check("lab1/card.cu");
  CHECK(run("score --json").json().at("complete") == false);
}

TEST_CASE_METHOD(Learner, "the quiz explains an answer only once it is given") {
  write_file(root / "labs/lab1/questions.yaml",
             "format: 1\nquestions: [{id: lanes, ask: How many}]");
  CHECK_THAT(verify("lab1").output, says("'lanes' has no answer"));
  write_file(root / "solutions/lab1/answers.yaml",
             "format: 1\nanswers: [{id: lanes, answer: 32, explanation: A warp.}]");
  CHECK_THAT(run("quiz").output, says("How many") && !says("A warp."));
  CHECK_THAT(run("quiz --answer lanes=32").output, says("✓ 32 is right.\nA warp."));
  CHECK(run("score --json").json().at("labs").at(0).at("questions").at("right") == 1);
  CHECK(points() == 0);
}

TEST_CASE_METHOD(Learner, "watch sees a save by renaming, and moves on at a pass") {
  // The first line is the process to stop. The time limit only keeps a failure from hanging.
  const std::string command = "cd '" + folder.string() +
                              "' && echo $$ && exec timeout 120 '" LABRUN_PROGRAM
                              "' watch --backend sim --json-lines";
  std::FILE* const events = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  const auto next_event = [&] {
    std::string line;
    for (int byte = getc(events); byte != '\n' && byte != EOF; byte = getc(events)) {
      line += static_cast<char>(byte);
    }
    return nlohmann::json::parse(line);
  };
  const pid_t watch = next_event();
  CHECK(next_event().at("result").at("verdict") == "partial");
  CHECK(next_event().at("exercise") == "lab1/copy");
  fs::rename(folder / "lab1/copy.cu", folder / "lab1/copy.cu~");
  write_file(folder / "lab1/copy.cu", solution);
  CHECK(next_event().at("result").at("verdict") == "passed");
  CHECK(next_event().at("exercise") == "lab1/count");
  kill(watch, SIGTERM);
  pclose(events);
}

TEST_CASE_METHOD(Learner, "a photo is scaled to fit, and its pictures are saved") {
  use_pictures();
  write_png(folder / "me.png", {801, 400, 3, std::vector<std::uint8_t>(801 * 400 * 3, 55)});
  CHECK_THAT(check("lab1/copy.cu --photo me.png").output,
             says("pictures/lab1/copy/out.after.png") && says("to 401 x 200"));
  const auto pixels = [&](const std::string& name) {
    return read_png(folder / "pictures/lab1/copy" / name, 1).pixels;
  };
  CHECK(pixels("in.before.png").back() == 55);
  CHECK(pixels("out.after.png").back() == 200);
  edit("../here/lab1/copy.cu", "255 - in[i]", "254 - in[i]");
  check("lab1/copy.cu --photo me.png");
  CHECK(pixels("out.difference.png").back() == 8);

  write_file(folder / "me.png", "\xff\xd8\xff\xe0");
  CHECK_THAT(check("lab1/copy.cu --photo me.png").output, says("is a JPEG"));
}

TEST_CASE_METHOD(Learner, "completion offers commands, options, choices and exercises") {
  const auto complete = [&](const std::string& line) {
    return run("completion bash --line 'labrun " + line + "'").output;
  };
  CHECK(complete("che") == "check\n");
  CHECK(complete("check --ba") == "--backend\n");
  CHECK(complete("check --backend s") == "sim\n");
  CHECK(complete("hint ") == "lab1/copy\nlab1/count\n");
  CHECK_THAT(run("completion fish").output, says("complete --command labrun"));
}

TEST_CASE_METHOD(Learner, "doctor runs a kernel, and reports a course that is not there") {
  CHECK_THAT(run("doctor").output, says("✓ simulator"));
  CHECK(run("doctor --course nowhere").status == 2);
}

TEST_CASE_METHOD(Learner, "verify passes a sound course, and finds each fault of a broken one") {
  CHECK(verify().status == 0);
  write_file(root / "labs/lab1/copy.cu", solution);
  write_file(root / "solutions/lab1/copy.coalesced.cu", starter);
  write_file(root / "graders/stray.cu", "");
  edit("solutions/lab1/copy.cu", "i < n", "i <= n");
  edit("labs/lab1/count.md", "## Hint 2", "");
  edit("graders/copy.yaml", "role: output", "role: output, tolerance: {absolute: 2}");
  const Outcome outcome = verify();
  CHECK(outcome.status == 1);
  for (const std::string fault :
       {"With no edit at all, it earns the points of 'coalesced'",
        "It also reaches the next rung, 'coalesced'", "It fails the rung 'coalesced'",
        "It is not correct. out_of_bounds", "It has 1 hint", "graders/stray.cu is unlisted",
        "It accepts an output of all zeros"}) {
    CHECK_THAT(outcome.output, says(fault));
  }
}

TEST_CASE_METHOD(Learner, "verify finds a ladder's step that the one below already climbs") {
  edit("course.yaml", "lecture: 90}", "lecture: 90}\n      - {exercise: count}");
  edit("course.yaml", "worksheet: {cases: [{n: 1024}, {n: 2^26}]}", "");
  CHECK_THAT(verify("lab1/copy").output, says("It also reaches 'counted' of lab1/count"));
}

TEST_CASE_METHOD(Learner, "verify spoils an integer output too") {
  use_pictures();
  const auto mutant_faults = [&] {
    const nlohmann::json claims = verify("lab1/copy --json").json().at("claims");
    return claims.back().at("holds") ? "" : claims.back().dump();
  };
  CHECK(mutant_faults().empty());
  edit("graders/copy.yaml", "role: output", "role: output, tolerance: {absolute: 128}");
  CHECK_THAT(mutant_faults(), says("one very wrong element in 'out'"));
}
