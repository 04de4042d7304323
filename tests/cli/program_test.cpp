// The real binary on the tiny course: its words, its JSON and its exit statuses.
#include "cli/student.h"
#include "framework/catch.h"

using namespace labrun;
using test::Outcome;
using test::says;
using test::Student;

TEST_CASE_METHOD(Student, "a strided kernel is pointed at its line") {
  const Outcome outcome = check("lab1/copy.cu --seed 7");
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.empty());
  CHECK_THAT(outcome.output,
             says("lab1/copy.cu · simulator · seed 7\n\n"
                  "  ✓ correct on 3 cases; no races, nothing out of bounds\n"
                  "  ✓ correct\n"
                  "  ✗ coalesced   its global stores touch 8 times as many sectors as they need\n"
                  "  ✗ fast        needs coalesced first\n"));
  CHECK_THAT(outcome.output, says("   4 │ out[i] = in[i];\n     │ Neighbouring threads"));
  CHECK_THAT(outcome.output, says("  1 of 7 points.\n"));
  CHECK(check("lab1 --all-rungs").status == 1);
}

TEST_CASE_METHOD(Student, "the score follows the student's file and its headers") {
  write_file(root / "labs/lab1/mine.cuh", read_file(root / "solutions/lab1/copy.cu"));
  write_file(root / "labs/lab1/copy.cu", "#include \"mine.cuh\"\n");
  const nlohmann::json result = check("lab1/copy.cu --json").json().at("results").at(0);
  CHECK(result.at("verdict") == "passed");
  CHECK(result.at("rungs").at(2).at("state") == "unmeasured");
  CHECK(result.at("speed").is_null());
  CHECK(points() == 3);
  edit("labs/lab1/mine.cuh", "i < n", "n > i");
  CHECK(points() == 0);
  CHECK_THAT(run("score").output, says("stale: edited since its last check"));
}

TEST_CASE_METHOD(Student, "a solution, one case and a stray file earn nothing and leave nothing") {
  write_file(scratch.path() / "stray.cu", read_file(root / "solutions/lab1/copy.cu"));
  CHECK(check("../stray.cu --as lab1/copy").status == 0);
  for (const std::string words : {"../course/solutions/lab1/copy.cu", "lab1/copy.cu --size n=64"}) {
    const Outcome outcome = check(words + " --json");
    CHECK(outcome.status == 0);
    CHECK(outcome.json().at("results").at(0).at("points") == 0);
  }
  CHECK(std::filesystem::is_empty(folder));
  CHECK_FALSE(std::filesystem::exists(root / "labs/.labrun"));
}

TEST_CASE_METHOD(Student, "a wrong file exits with 1, and one that is not judged outranks it") {
  edit("labs/lab1/copy.cu", "in[i];", "in[j];");
  const Outcome wrong = check("lab1/copy.cu");
  CHECK(wrong.status == 1);
  CHECK_THAT(wrong.output, says("   4 │ out[i] = in[j];\n     │             ^\n"));

  const Outcome both = check("lab1/cpy.cu lab1/copy.cu --json");
  CHECK(both.status == 2);
  const nlohmann::json results = both.json().at("results");
  CHECK(results.at(0).at("error") ==
        "there is no file 'lab1/cpy.cu'. Did you mean 'lab1/copy.cu'?");
  CHECK(results.at(1).at("findings").at(0).at("line") == 4);
}

TEST_CASE_METHOD(Student, "profile counts each line, even of a wrong kernel") {
  edit("labs/lab1/copy.cu", "in[i];", "2 * in[i];");
  const Outcome outcome = run("profile lab1/copy.cu --size n=512 --json");
  CHECK(outcome.status == 0);
  CHECK(outcome.json().at("totals").at("global_store_requests") == 16);
  CHECK(outcome.json().at("totals").at("global_store_sectors") == 128);
  CHECK_THAT(run("profile lab1/copy.cu").output,
             says("↳ global stores: 64 requests, 2048 sectors (8 times the minimum)\n"));
}

TEST_CASE_METHOD(Student, "list shows the exercises") {
  CHECK(run("list").output ==
        "lab1 · Copying\n  lab1/copy  Copy a vector (7 points: correct, coalesced and fast)\n");
  CHECK(run("list --json").json().at("exercises").at(0).at("rungs").at(1) == "coalesced");
}

TEST_CASE_METHOD(Student, "a mistake in usage or the course exits with 2, and JSON stays JSON") {
  CHECK(run("chekc").errors == "labrun: there is no command 'chekc'. Did you mean 'check'?\n");
  CHECK(run("list --jsno").errors ==
        "labrun: list does not take '--jsno'. Did you mean '--json'?\n");
  for (const std::string words : {"check", "check lab1 --backend cpu", "check lab1 --seed -1",
                                  "profile nothing.cu", "list --course nowhere", "list extra"}) {
    const Outcome outcome = run(words + " --json");
    CHECK(outcome.status == 2);
    CHECK(outcome.json().at("error").is_string());
  }
  edit("course.yaml", "points: 2", "pionts: 2");
  CHECK_THAT(run("list").errors, says("course.yaml:15: pionts: unknown key."));
  CHECK(run("check --help").status == 0);
}
