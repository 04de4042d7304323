// Whole runs: what gets no number, what a rerun keeps, and which files are never replaced.
#include "grading.h"
#include "support/lines.h"

using namespace labrun;
using namespace labrun::grading;
using test::as_utf16;
using test::files_in;
using test::Grading;
using test::says;

namespace fs = std::filesystem;

namespace {

const fs::path fixtures = LABRUN_SOURCE_DIR "/tests/grading/fixtures";
const std::string late_rule = "late: {percent_per_day: 10, reason: The syllabus.}\n";
const std::string gradebook =
    "Student,ID,SIS Login ID,Section,Lab 1 (55)\n"
    "\"One, Ann\",1815,ann@example.edu,A,\n\"Two, Bob\",1816,bob,A,\n\"Three, Cy\",1817,cy,A,\n";

std::string worksheet(const std::string& status) {
  return "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
         "Participant 11,Ann One," +
         status + ",,7.00,\"Friday, 6 March 2026, 2:00 AM\"\n";
}

struct Notebooks : Grading {
  Notebooks() {
    write_file(root / "labs/lab1/questions.yaml",
               "format: 1\nquestions: [{id: lanes, ask: How many lanes}]");
    write_file(root / "solutions/lab1/answers.yaml",
               "format: 1\nanswers: [{id: lanes, answer: 32, explanation: A warp has that many.}]");
    adjust("notebook: {answer: 2}\n");
  }
};

}  // namespace

TEST_CASE_METHOD(Notebooks, "a notebook counts however it was saved, or else it is asked about") {
  const std::string text = "format: 1\r\nanswer lanes: 32\r\n";
  const std::string attention =
      grade(zip("class.zip", {{"a/notebook.txt", as_utf16(text)},
                              {"b/notebook.txt", replaced(text, ": 1", ": 1.0")},
                              {"c/notebook.txt.txt", text},
                              {"d/lab1_notebook.txt", text},
                              {"e/notebook.txt", replaced(text, ": 1", ": 2")},
                              {"f/notebook.docx", "PK"},
                              {"g/notebook.txt", "{\\rtf1 " + text},
                              {"h/notebook.txt", "answer lanes: 16"}}));
  CHECK(totals() == "a=2 b=2 c=2 d=2 e= f= g= h=0");
  CHECK_THAT(attention, says("reads format 1 only") && says("'notebook.docx' may be meant") &&
                            says("not plain text"));
  CHECK_THAT(read_file(out.feedback() / "h.html"),
             says("How many lanes") && says("You wrote <b>16</b>") &&
                 says("A warp has that many.") && says("There is none for copy."));

  adjust("notebook: {answer: 2}\nstudents: [{student: f, lab: lab1, points: 1.5, reason: Read.}]");
  grade(scratch.path() / "class.zip");
  CHECK_THAT(totals(), says("f=1.5"));
}

TEST_CASE_METHOD(Notebooks, "the answer key counts in the course's hash, and its lack is no zero") {
  const fs::path download =
      zip("class.zip", {{"a/notebook.txt", "answer lanes: 32"}, {"b/copy.cu", right}});
  const auto course_hash = [&] { return RecordKeys(selection, {}).course_hash(); };
  const std::string before = course_hash();
  edit("solutions/lab1/answers.yaml", "32", "64");
  CHECK(course_hash() != before);

  fs::remove(root / "solutions/lab1/answers.yaml");
  CHECK_THAT(grade(download), says("Not judged") && says("there is no answer key"));
  CHECK(totals() == "a= b=3");
  CHECK(cells("grades.csv", "student", "lab1 answers").at("a").empty());
}

TEST_CASE_METHOD(Grading, "a zero that may not be the student's is asked about") {
  const std::string attention =
      grade(zip("class.zip", {{"a/copy.cu", as_utf16(right)},
                              {"b/copy.cu", wrong},
                              {"b/copy_final.cu", right},
                              {"c/copy.cu", right},
                              {"c/copy_old.cu", wrong},
                              {"d/copy.cu", as_utf16(right).substr(2)},
                              {"e/link.html", "<body><a href=\"https://example.org/e\">"},
                              {"f/copy.cu", "#include \"mine.cuh\""},
                              {"f/include/mine.cuh", right},
                              {"g/copy.cu", right},
                              {"g/copy (1).cu", "// Me.\n" + right}}));
  CHECK(totals() == "a=3 b= c=3 d= e= f= g=3");
  CHECK_THAT(attention,
             says("'copy.cu' earns 0, but 'copy_final.cu' may be meant for it, and would earn 3") &&
                 says("typed text or a link") && says("at 'include/mine.cuh'"));
}

TEST_CASE_METHOD(
    Grading, "a copy of the reference is listed, and another exercise's starter is not scored") {
  edit("course.yaml", "      - id: copy",
       "      - {id: again, title: Again, grader: copy, rungs: [{name: correct, points: 1}]}\n     "
       " - id: copy");
  write_file(root / "labs/lab1/again.md", "# Again");
  write_file(root / "labs/lab1/again.cu", wrong);
  course = load_course(root);
  selection = grading::select(course, {});
  const std::string reference = replaced(read_file(root / "graders/copy.cu"), "copy", "mine");
  const std::string attention = grade(zip("class.zip", {{"a/copy.cu", "// By A.\n" + reference},
                                                        {"b/again.cu", starter},
                                                        {"c/kernel.cu", right},
                                                        {"d/copy.cu", "// By D.\n" + starter}}));
  CHECK(totals() == "a=3 b= c= d=1");
  CHECK_THAT(attention, says("a: lab1/copy: 'copy.cu' has the code of graders/copy.cu") &&
                            says("'again.cu' is the starter of lab1/copy") &&
                            says("No file has its name, but 'kernel.cu'") &&
                            says("untouched starter\n  d: lab1/copy"));
}

TEST_CASE_METHOD(Grading, "a lateness that is not known gives no total") {
  const fs::path canvas =
      zip("canvas.zip", {{"ann_LATE_1815_1_copy.cu", right}, {"bob_1816_2_copy.cu", right}});
  adjust(late_rule + "students: [{student: 1815, extension_days: 1, reason: Ill.}]");
  CHECK_THAT(grade(canvas), says("Canvas marks it as late"));
  CHECK(totals() == "ann= bob=3");

  fs::remove_all(out.root);
  adjust(late_rule);
  CHECK_THAT(grade(zip("export.zip", {{"submission_metadata.yml",
                                       read_file(fixtures / "submission_metadata.yml")},
                                      {"submission_41/copy.cu", right}})),
             says("Add 'due'"));
  CHECK(totals() == "Ada One= Bo Two= Cy Three=0");
  adjust("late: {percent_per_day: 10, due: 2026-03-01 23:59 -08:00, reason: Late.}");
  grade(scratch.path() / "export.zip");
  CHECK_THAT(
      read_file(out.feedback() / "Ada_One-0071.html"),
      says("Handed in: <b>2026-03-02 00:00 -08:00</b>. Due: <b>2026-03-01 23:59 -08:00</b>"));
}

TEST_CASE_METHOD(Grading, "a worksheet says nothing of a hand-in that came after it") {
  const std::string file = "Ann One_11_assignsubmission_file/copy.cu";
  adjust(late_rule);
  CHECK_THAT(grade(zip("first.zip", {{file, starter}})), says("give it as --roster"));
  CHECK(totals() == "Ann One=");
  const fs::path on_time = scratch.write("a.csv", worksheet("Submitted for grading"));
  grade(scratch.path() / "first.zip", {.roster = on_time});
  CHECK(totals() == "Ann One=1");
  grade(zip("second.zip", {{file, right}}), {.roster = on_time});
  CHECK(totals() == "Ann One=");
  grade(scratch.path() / "second.zip",
        {.roster = scratch.write("b.csv", worksheet("Submitted - 4 days 2 hours late"))});
  CHECK_THAT(grade(scratch.path() / "first.zip", {.roster = on_time}),
             says("has an earlier hand-in"));
  CHECK(totals() == "Ann One=1.5");
  CHECK_THAT(read_file(out.feedback() / "Ann_One-11.html"), says("Friday, 6 March 2026"));
}

TEST_CASE_METHOD(Grading, "adjustments reach an address, a partner and a student with no hand-in") {
  const fs::path download = zip("class.zip", {{"team_1_1815_9001_copy.cu", right}});
  adjust("students:\n- {student: ANN@example.edu, mark: report, points: 1, reason: Good.}\n");
  CHECK_THROWS_WITH(grade(download), says("If you give --roster"));
  adjust("students:\n- {student: 1916, days_late: 1, reason: A slip.}\n");
  CHECK_THROWS_WITH(grade(download), says("nobody in the download has"));
  CHECK_THROWS_WITH(grade(download, {.roster = scratch.write("r.csv", gradebook)}),
                    says("or on the roster"));

  adjust(
      "students:\n- {student: ANN@example.edu, mark: report, points: 1, reason: Private.}\n"
      "- {student: bob, partner: 1815.0, reason: Together.}\n"
      "- {student: Three, Cy, extension_days: 9, reason: Ill.}\n");
  CHECK_THAT(grade(download, {.roster = scratch.write("r.csv", gradebook)}),
             says("does nothing yet"));
  CHECK(cells("roster-filled.csv", "ID", "Lab 1 (55)") ==
        test::Files{{"1815", "4"}, {"1816", "3"}});
  CHECK_THAT(files_in(out.canvas_feedback()).at("feedback_1815_9001_copy.cu"),
             says("Total: 3 of 7") && !says("Private"));
}

TEST_CASE_METHOD(Grading, "a class of folders takes points for a student who has none") {
  const fs::path download = zip("class.zip", {{"ada/copy.cu", right}, {"grace/copy.cu", right}});
  adjust("students:\n- {student: garce, days_late: 1, reason: A slip.}\n");
  CHECK_THROWS_WITH(grade(download), says("Did you mean 'grace'?"));
  adjust("students:\n- {student: olivier, exercise: copy, points: 2, reason: On paper.}\n");
  CHECK_THAT(grade(download), says("olivier has no hand-in"));
  CHECK(totals() == "ada=3 grace=3 olivier=2");
}

TEST_CASE_METHOD(Grading, "the folder's adjustments count beside a file that was named") {
  const fs::path download = zip("class.zip", {{"a/copy.cu", right}, {"b/copy.cu", right}});
  const std::string first = "students:\n- {student: a, mark: report, points: 1, reason: Good.}\n";
  grade(download, {.adjustments = scratch.write("mine.yaml", late_rule + first)});
  adjust(late_rule + first + "- {student: b, days_late: 1, reason: By email.}");
  grade(download);
  CHECK(totals() == "a=4 b=2.7");
  adjust(replaced(late_rule, "10", "20"));
  CHECK_THROWS_WITH(grade(download), says("differs from the rule at"));
}

TEST_CASE_METHOD(Grading, "a folder is for one assignment") {
  write_file(root / "course.yaml",
             read_file(root / "course.yaml") +
                 "  - {id: lab2, title: More, exercises: [{id: more, title: More, grader: copy, "
                 "rungs: [{name: correct, points: 1}]}]}\n");
  write_file(root / "labs/lab2/more.md", "# More");
  write_file(root / "labs/lab2/more.cu", wrong);
  course = load_course(root);
  const fs::path download = zip("class.zip", {{"a/copy.cu", right}, {"b/copy.cu", right}});
  const auto grade_only = [&](const std::vector<std::string>& names) {
    selection = grading::select(course, names);
    return grade(download);
  };
  grade_only({"lab1/copy"});
  CHECK_NOTHROW(grade_only({"lab1"}));
  CHECK_THROWS_WITH(grade_only({"lab2"}), says("graded with --only lab1"));
  CHECK_THROWS_WITH(grade_only({}), says("another assignment"));
  CHECK(totals() == "a=3 b=3");
  fs::remove_all(out.root);
  CHECK_THROWS_WITH(grade_only({"lab2"}),
                    says("has work for lab1, and nobody in it has any for lab2"));
}

TEST_CASE_METHOD(Grading, "a person's file is never replaced, and the folder is private") {
  const fs::path download = zip("class.zip", {{"a/copy.cu", right}, {"b/copy.cu", right}});
  for (const fs::path& file : out.outputs()) {
    write_file(file, gradebook);
    CHECK_THROWS_WITH(grade(download), says("is not as labrun wrote it"));
    CHECK_THROWS_WITH(grade(download, {.roster = file}), says("is a file that you gave"));
    CHECK(read_file(file) == gradebook);
    fs::remove(file);
  }
  write_file(out.feedback() / "a.html", "Mine.");
  fs::permissions(out.root, fs::perms::all);
  grade(download);
  CHECK(read_file(out.feedback() / "a.html") == "Mine.");
  CHECK(fs::status(out.root).permissions() == fs::perms::owner_all);

  for (const fs::path& file : {out.gradebook(), out.feedback() / "b.html"}) {
    write_file(file, read_file(file) + "My remark.");
    CHECK_THROWS_WITH(grade(download), says("is not as labrun wrote it"));
    fs::remove(file);
  }
}

TEST_CASE_METHOD(Grading, "a folder of format 1 is taken over, with a copy of its tables") {
  write_file(out.state() / "settings.yaml", read_file(fixtures / "settings-1.yaml"));
  write_file(out.gradebook(), "Perhaps edited.");
  write_file(out.results(), R"({"student":"gone","id":"","exercise":"lab1/copy"})");
  CHECK_THAT(grade(zip("class.zip", {{"a/copy.cu", right}, {"b/copy.cu", right}})),
             says("It also graded gone."));
  CHECK(read_file(out.before_upgrade() / "grades.csv") == "Perhaps edited.");
}

TEST_CASE_METHOD(Grading, "stored settings, hand-ins and the write log are read") {
  write_file(out.state() / "settings.yaml", read_file(fixtures / "settings-2.yaml"));
  const Settings settings = out.settle();
  CHECK(settings.only == "lab1");
  CHECK(settings.column == "55");
  CHECK(settings.scale);

  const Receipts receipts = Receipts::load(fixtures / "hand-ins-1.json");
  CHECK(receipts.by_key.at("Moodle 11").members.at(0).arrival.delay == 352801);
  receipts.save(out.receipts());
  CHECK(read_file(out.receipts()) == read_file(fixtures / "hand-ins-1.json"));
  CHECK(WriteLog(scratch.write("written.txt", read_file(fixtures / "written-1.txt"))).has("mine"));
}

TEST_CASE_METHOD(Grading, "feedback goes back under the platform's own names") {
  adjust("students: [{student: Ann One, penalty_percent: 50, reason: Private.}]");
  grade(zip("teams.zip", {{"Team Red_12_assignsubmission_file/copy.cu", right}}),
        {.roster =
             scratch.write("r.csv",
                           "Identifier,Full name,Group,Grade\nParticipant 11,Ann One,Team Red,\n"
                           "Participant 13,Cy Three,Team Red,\n")});
  const test::Files team = files_in(out.moodle_feedback());
  CHECK(team.size() == 1);
  CHECK_THAT(team.at("Team Red_12_assignsubmission_file_/feedback.html"),
             says("3 of 7") && !says("Private") && !says("Ann"));

  fs::remove_all(out.root);
  grade(
      zip("canvas.zip", {{"ann_LATE_1815_9001_lab1.zip", test::archive_of({{"copy.cu", right}})}}));
  const std::string inner = files_in(out.canvas_feedback()).at("feedback_1815_9001_lab1.zip");
  CHECK(files_in(scratch.write("inner.zip", inner)).at("feedback.html") ==
        read_file(out.feedback() / "ann-1815.html"));
}

TEST_CASE_METHOD(Grading, "the pages name everyone, and show each line that they name") {
  const std::string racy =
      "#pragma once\n__device__ void put(float* cell, float value) {\n  *cell = value;  // "
      "Here.\n}\n";
  test::Files files{
      {"racer/mine.cuh", racy},
      {"racer/copy.cu",
       "#include \"mine.cuh\"\n__global__ void k(const float* in, float* out, int n) {\n"
       "  __shared__ float cells[64];\n  const int i = blockIdx.x * 64 + threadIdx.x;\n"
       "  put(&cells[threadIdx.x], in[min(i ^ 32, n - 1)]);\n\n\n\n\n\n"
       "  if (i < n) out[i] = cells[threadIdx.x ^ 32];  // There.\n}\n"
       "void solve(const float* in, float* out, int n) { k<<<(n + 63) / 64, 64>>>(in, out, n); "
       "}\n"},
      {"unsure/copy.cu", right},
      {"unsure/copy-1.cu", wrong},
      {"idle/copy.cu", starter}};
  for (char name = 'a'; name < 'm'; ++name) {
    files[std::string{name} + "/copy.cu"] = right;
  }
  adjust("students: [{student: unsure, exercise: copy, points: 2, reason: Talked.}]");
  grade(zip("class.zip", files));

  const std::string page = read_file(out.feedback() / "racer.html");
  const std::string open = page.substr(0, page.find("<details"));
  CHECK_THAT(open, says("class=\"error\">  *cell = value;") &&
                       says("class=\"error\">  if (i &lt; n) out[i]"));
  CHECK_THAT(read_file(out.feedback() / "unsure.html"), !says("not been scored"));
  const std::string overview = read_file(out.class_page());
  CHECK_THAT(overview, says("href=\"feedback/racer.html\"") && says("untouched starter") &&
                           says("And 2 more with the same score") && !says("not scored"));
}
