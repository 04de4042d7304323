// labrun new, and the projects and exercises that it makes, through the real binary.
#include "cli/student.h"
#include "framework/catch.h"

using namespace labrun;
using test::Outcome;
using test::says;
namespace fs = std::filesystem;

namespace {

const char* const fixtures = LABRUN_SOURCE_DIR "/tests/cli/fixtures";

std::string with(std::string text, const std::string& before, const std::string& after) {
  return text.replace(text.find(before), before.size(), after);
}

// In a workspace, beside some baselines.
struct Maker : test::Student {
  const std::string shapes = " --shape in=rows,cols --shape out=rows";

  Maker() {
    run("init .");
    fs::copy(fs::path(fixtures) / "project", folder, fs::copy_options::recursive);
  }

  std::string read(const std::string& file) const { return read_file(folder / file); }

  void change(const std::string& file, const std::string& before, const std::string& after) const {
    write_file(folder / file, with(read(file), before, after));
  }

  Outcome make(const std::string& words) const { return run("new --backend sim " + words); }

  std::string first_finding(const std::string& file) const {
    return check(file + " --json").json().at("results").at(0).at("findings").at(0).at("kind");
  }

  // A project and its history, as that format stored them.
  void restore_project(const std::string& format = "1") const {
    fs::copy(fs::path(fixtures) / ("projects-" + format), folder / "projects",
             fs::copy_options::recursive);
    fs::copy(fs::path(fixtures) / ("history-" + format + "-project.jsonl"),
             folder / ".labrun/history.jsonl");
  }
};

}  // namespace

TEST_CASE_METHOD(Maker, "a project takes another order of sums, but not zeros or a NaN") {
  REQUIRE(make("row_sums --from row_sums.cu --size rows=8192,cols=2^12" + shapes).status == 0);
  CHECK(read("projects/row_sums.cu") == read("row_sums.cu"));
  CHECK_THAT(read("projects/row_sums/grader.yaml"),
             says("e-17 * sqrt(cols)") && says("{rows: 1, cols: 1}") &&
                 says("timed: {rows: 8192, cols: 4096}") && says("4 * rows * cols + 4 * rows"));

  write_file(folder / "projects/row_sums.cu", read("row_sums_by_warp.cu"));
  const Outcome faster = check("row_sums");  // The project, and not the file that it came from.
  CHECK(faster.status == 0);
  CHECK_THAT(faster.output, says("65536 → 8192") && !says("points"));

  // The baseline has its own copy of the header.
  change("projects/scale.cuh", "1e-12f", "0.0f");
  CHECK(first_finding("projects/row_sums/") == "wrong_value");
  change("projects/row_sums.cu", "scale * sum", "scale / scale");
  CHECK(first_finding("row_sums") == "wrong_value");

  CHECK_THAT(make("row_sums").errors, says("taken by your project"));
  CHECK_THAT(run("reset row_sums").output, says("is the baseline again"));
  CHECK(read("projects/row_sums.cu") == read("row_sums.cu"));
}

TEST_CASE_METHOD(Maker, "one size gives every length, and a small update cannot be skipped") {
  CHECK_THAT(make("step --from step.cu").errors, says("Add --size dt=NUMBER"));
  const Outcome unread = make("step --from step.cu --size dt=2e-5");
  CHECK(unread.status == 1);
  CHECK_THAT(unread.output, says("uninitialized read") && says("--in-out"));

  REQUIRE(make("step --from step.cu --size dt=2e-5 --in-out position --multiple-of n=4").status ==
          0);
  CHECK_THAT(read("projects/step/grader.yaml"),
             says("multiple_of: 4") && says("n: 4}") && !says("n: 1}") && says("n: 16777216}"));
  change("projects/step.cu", "dt * velocity[i]", "0.0f");
  CHECK(first_finding("step") == "wrong_value");
}

TEST_CASE_METHOD(Maker, "a baseline that is unfit is explained, and nothing is made") {
  struct Fault {
    std::string before;
    std::string after;
    std::string message;
  };
  for (const auto& [before, after, message] : std::vector<Fault>{
           {"sum += in", "sum += im", "9 │ sum += im"},
           {"col < cols", "col <= cols", "9 │ sum += in"},
           {"out[row] =", "out[0] = row, out[row] =", "race"},
           {"scale * sum", "logf(sum - 1e6f)", "--range in="},
           {"scale * sum", "0 * sum", "nothing but zeros"},
           {"void solve", "void launch", "Add one that takes your buffers"},
           {"solve(const", "solve(float** grid, const", "bad.cu: labrun cannot pass `grid`"}}) {
    write_file(folder / "bad.cu", with(read("row_sums.cu"), before, after));
    const Outcome outcome = make("bad --from bad.cu" + shapes);
    CHECK(outcome.status != 0);
    CHECK_THAT(outcome.output + outcome.errors, says(message));
    CHECK(!fs::exists(folder / "projects"));
  }
}

TEST_CASE_METHOD(Maker, "new refuses what is ambiguous, taken or in the way") {
  CHECK_THAT(make("a --from row_sums.cu").errors, says("Add --shape in,out=rows,cols"));
  CHECK_THAT(make("a --from row_sums.cu --shape inn=rows").errors, says("Did you mean 'in'?"));
  CHECK_THAT(make("a --size rows=1.5").errors, says("its type is int"));
  for (const std::string name : {"..", "../a", "lab1/a", "'a b'", "''"}) {
    CHECK_THAT(make(name).errors, says("cannot name a project"));
  }
  for (const std::string name : {"lab1", "copy", "Copy-2", "projects"}) {
    CHECK_THAT(make(name).errors, says("is taken by"));
  }
  write_file(folder / "projects/a.cu", "// Mine.\n");
  CHECK_THAT(make("a").errors, says("never overwrites"));
  CHECK(read("projects/a.cu") == "// Mine.\n");
  CHECK(!fs::exists(folder / "projects/a"));
  fs::remove_all(folder / ".labrun");
  CHECK_THAT(make("b").errors, says("labrun init"));
}

TEST_CASE_METHOD(Maker, "a stored project tells each hypothesis with the version after it") {
  restore_project();
  run("predict kept --because 'Wider stores.'");
  check("kept");  // The same text again, which the new hypothesis is not about.
  const nlohmann::json waiting = run("worklog --json").json().at("steps").at(0);
  CHECK(waiting.at("hypothesis") == "Wider stores.");
  CHECK(waiting.at("versions").size() == 2);

  write_file(folder / "projects/kept.cu", "oops");
  check("kept");
  const nlohmann::json step = run("worklog kept --json").json().at("steps").at(0);
  const nlohmann::json& versions = step.at("versions");
  CHECK(step.at("hypothesis").is_null());
  REQUIRE(versions.size() == 3);
  CHECK(versions[0].at("name") == "Baseline");
  CHECK(versions[0].at("diagnoses").at(0).at("kind") == "uncoalesced");
  CHECK(versions[1].at("hypothesis") == "Neighbouring lanes should write neighbouring addresses.");
  CHECK(versions[1].at("prediction") == 300);
  CHECK(versions[1].at("counts").at("global_store_sectors") == 16384 / 8);
  CHECK(versions[1].at("speed").is_null());
  CHECK(versions[2].at("hypothesis") == "Wider stores.");
  CHECK(versions[2].at("prediction").is_null());
  CHECK(versions[2].at("verdict") == "failed");

  // Format 1 kept no texts. They come from the baseline's file, and from the check above.
  CHECK(versions[0].at("diff").is_null());
  CHECK_THAT(versions[1].at("diff").get<std::string>(), says("--- kept.cu\n+++ kept.cu\n@@ "));
  CHECK_THAT(versions[2].at("diff").get<std::string>(), says("\n-}\n+oops\n"));
  CHECK_THAT(run("worklog kept").output, says("+oops"));
}

TEST_CASE_METHOD(Maker, "a project of format 2 opens with its saved arrays and its diffs") {
  restore_project("2");
  const nlohmann::json version =
      run("worklog loss --json").json().at("steps").at(0).at("versions").at(1);
  CHECK(version.at("hypothesis") == "The fast exponential is close enough.");
  CHECK_THAT(version.at("diff").get<std::string>(), says("\n+      sum += __expf("));
  CHECK(check("loss").status == 0);
  CHECK(run("report --out report.html").status == 0);
  CHECK_THAT(read("report.html"), says("sum += expf("));  // Only the diff has this line.
}

TEST_CASE_METHOD(Maker, "a project is held to the arrays that PyTorch saved") {
  const std::string plain = "loss --from cross_entropy.cu --data saved --size rows=64,classes=40";
  const std::string words = plain + " --shape logits=rows,classes --shape label,loss=rows";
  CHECK_THAT(
      make(words + " --data logits=logits64.npy").errors,
      says("logits64.npy holds float64, but solve takes logits as float") && says("np.float32"));
  CHECK_THAT(make(words + " --data label=saved/loss.npy").errors, says("holds float32"));
  CHECK_THAT(make(words + " --expect loss=saved/logits.npy").errors, says("the shape (2, 3, 5)"));
  CHECK_THAT(make("loss --from cross_entropy.cu --expect saved/loss.npy").errors,
             says("no saved array for logits or label"));
  CHECK_THAT(make(words + " --range label=0,900 --seed 1").output, says("--indices label="));

  change("cross_entropy.cu", "logf(sum)", "log2f(sum)");
  CHECK_THAT(make(words).output, says("fails on your saved arrays") && says("loss[0] is"));
  CHECK(!fs::exists(folder / "projects"));
  change("cross_entropy.cu", "log2f(sum)", "logf(sum)");
  REQUIRE(make(words).status == 0);
  CHECK_THAT(read("projects/loss/grader.yaml"), says("indices: classes"));

  // No random logit is so large, and the project has its own copy of the files.
  fs::remove_all(folder / "saved");
  change("projects/loss.cu", "expf(logits[row * classes + each])",
         "expf(fminf(logits[row * classes + each], 2.0f))");
  CHECK(check("loss --json").json().at("results").at(0).at("findings").at(0).at("case") ==
        "rows=6, classes=5 in the case saved");
}

TEST_CASE_METHOD(Maker, "deleting a bounce or a clamp that random inputs miss does not pass") {
  const Outcome made =
      make("fall --from particles.cu --in-out p --size world.floor=-10,world.dt=0.01,n=2000");
  REQUIRE(made.status == 0);
  CHECK_THAT(made.output, says("particles.cu:23: if (world.dt > 1.0f)") && !says("particles.cu:1"));
  CHECK_THAT(read("projects/fall/grader.yaml"), says("ranges: {p.place.y: [-16, 16]}"));

  change("projects/fall.cu", "p[i].place.y < world.floor", "false");
  CHECK_THAT(check("fall --json").output, says("in the case line_19") && says("].bounces is"));
  write_file(folder / "projects/fall.cu",
             with(read("particles.cu"), "fminf(p[i].speed, 300.0f)", "p[i].speed"));
  CHECK_THAT(check("fall --json").output, says("in the case line_18") && says("].place.y is"));
}

TEST_CASE_METHOD(Maker, "a CPU function judges a kernel that starts out wrong") {
  const std::string words =
      "sums --from wrong.cu --shape rows.start=rows.count+1 --shape rows.value=rows.values --shape "
      "place,out=rows.count --offsets rows.start=rows.values --distinct place=rows.count --size "
      "rows.count=300,rows.values=2000,scale=1/rows.count --against ";
  write_file(folder / "wrong.cu", with(read("sparse.cu"), ">= rows.start", "> rows.start"));
  CHECK_THAT(make(words + "step.cu").output, says("expects"));
  CHECK_THAT(make(words + "scale.cuh").errors, says("no other function there"));
  const Outcome made = make(words + "wrong.cu");
  CHECK(made.status == 1);
  CHECK_THAT(made.output, says("Made the project") && says("].is_empty"));
  CHECK_THAT(run("export projects/sums.cu").errors, says("simulator_only"));

  write_file(folder / "projects/sums.cu", read("sparse.cu"));
  CHECK(check("sums").status == 0);
  change("projects/sums.cu", "scale * sum", "sum");
  CHECK(first_finding("sums") == "wrong_value");
}

TEST_CASE_METHOD(Maker, "a project, even a broken one, leaves the course as it was") {
  const nlohmann::json before = run("score --json").json();
  restore_project();
  change("projects/kept/grader.yaml", "role: output", "role: outpt");
  const nlohmann::json after = run("score --json").json();
  CHECK(after.at("max_points") == before.at("max_points"));
  CHECK(after.at("labs").at(0) == before.at("labs").at(0));
  CHECK(after.at("labs").at(1).at("id") == "projects");

  CHECK_THAT(check("kept --json").output, says("projects/kept/grader.yaml:6: role"));
  CHECK_THAT(run("list").errors, says("grader.yaml:6"));
  CHECK(run("report --out report.html").status == 0);
  CHECK_THAT(read("report.html"), says("It was the stride.") && says("A faster copy"));
  CHECK(check("lab1/copy").status == 0);
  CHECK_THAT(run("init .").output, says("nothing to add"));
  CHECK_THAT(run("verify projects/kept").errors, says("there is no exercise"));

  write_file(folder / "lab1/copy.cu", read_file(root / "solutions/lab1/copy.cu"));
  write_file(folder / "projects/kept.cu", "");
  check("lab1/copy");
  CHECK_THAT(run("next").output, says("You have passed every exercise"));

  change("projects/kept/project.yaml", "format: 1", "format: 3");
  CHECK_THAT(check("kept --json").output, says("newer labrun"));
  CHECK(check("lab1/copy").status == 0);
}

TEST_CASE_METHOD(Maker, "an instructor's exercise joins a lab, and verify says what is left") {
  const std::string listed = read_file(root / "course.yaml");
  const std::string last_words = "# The end.\r\n";
  std::string saved;
  for (const char character : listed) {
    saved += character == '\n' ? "\r\n" : std::string(1, character);
  }
  write_file(root / "course.yaml", saved + last_words);
  REQUIRE(run("new lab1/sums --add-to ../course --from row_sums.cu" + shapes).status == 0);
  REQUIRE(run("new lab2/sums --add-to ../course").status == 0);
  const std::string edited = read_file(root / "course.yaml");
  CHECK(edited.starts_with(saved));
  CHECK(edited.ends_with("speed_only: true\r\n  - file: labs/lab2/lab.yaml\r\n" + last_words));
  CHECK(run("list --json").json().at("exercises").size() == 3);

  std::vector<std::string> left;
  const nlohmann::json verified = run("verify lab1/sums --backend sim --json").json();
  for (const nlohmann::json& claim : verified.at("claims")) {
    if (claim.at("holds") == false) {
      left.push_back(claim.at("file"));
    }
  }
  CHECK(left ==
        std::vector<std::string>{"labs/lab1/sums.md", "solutions/lab1/sums.cu", "course.yaml"});
  CHECK_THAT(run("new lab1/sums --add-to ../course").errors, says("already"));

  REQUIRE(run("new lab2/fall --add-to ../course --from particles.cu --in-out p --size "
              "world.floor=0,world.dt=0.01,n=500")
              .status == 0);
  CHECK_THAT(run("verify lab2/fall --backend sim").output, says("✓ 1 grader"));

  write_file(root / "course.yaml", "format: 1\ntitle: T\nlabs: [{file: labs/lab2/lab.yaml}]\n");
  CHECK_THAT(run("new lab3/more --add-to ../course").errors, says("course.yaml:3: labs"));
  CHECK(!fs::exists(root / "labs/lab3"));
}
