// From records to grades: adjustments, lateness, and what the outputs show.
#include <random>

#include "classroom.h"
#include "grading/grades/addressees.h"
#include "grading/grades/gradebook.h"
#include "grading/pages/pages.h"
#include "support/lines.h"

using namespace labrun;
using namespace labrun::grading;
using test::says;

namespace {

const std::filesystem::path fixtures = LABRUN_SOURCE_DIR "/tests/grading/fixtures";

// Every student hands in the same file, which has a stored record of 7 points.
struct Marking : test::Classroom {
  RecordKeys keys{selection, {7, Backend::gpu, "NVIDIA H100"}};
  Adjustments adjustments = load_adjustments({fixtures / "adjustments-1.yaml"}, selection);
  Grader grader{selection, keys, adjustments, sources, {scratch.path() / "records"}};
  Contents contents =
      sorted({{"copy.cu", "// </li><script>"}, {"notebook.txt", "prediction copy: 50"}});
  std::string key = keys.key("lab1/copy", contents.exercises.at("lab1/copy").source);
  std::vector<Identity> people{
      {"Ada One", "1"},
      {.name = "Bo Two", .id = "2", .arrival = {.late = true, .delay = 60}},
      {.name = "Cy", .id = "3", .arrival = {.submitted = 1772438400 + 86400}},
      {"Di", "4"}};

  Marking() { scratch.write("records/" + key + ".json", read_file(fixtures / "record-1.json")); }

  std::string row(std::size_t index) const {
    const Student student{people.at(index), contents};
    return csv_line(gradebook_row(
        grader.grade(student, Addressees(people).share_out(adjustments.entries).at(index)),
        adjustments.marks(), Backend::gpu));
  }

  std::vector<Adjustment> entries_in(const std::string& yaml) const {
    return load_adjustments({scratch.write("a.yaml", yaml)}, selection).entries;
  }

  void with_entry(const std::string& entry) const {
    Addressees(people).share_out(entries_in("format: 1\nstudents:\n- {" + entry + "}"));
  }
};

}  // namespace

TEST_CASE_METHOD(Marking, "adjustments and lateness add up, each with its note") {
  CHECK(row(0) == "Ada One,1,5,6,,0,1,,lab1/copy overridden | lab1 notebook (1)\n");
  CHECK(
      row(1) ==
      "Bo Two,2,7,24.7,late,0,1,17.5,lab1 notebook (1) | 1 day late: 10% (-0.8) | report (17.5)\n");
  CHECK_THAT(row(2), says("Cy,3,7,7.2,late,"));  // A day and a minute late, with one day's grace.
  CHECK_THAT(row(3), says("Di,4,7,3.2,late,"));
}

TEST_CASE_METHOD(Marking, "a record that is missing, damaged or a failure is never a zero") {
  const std::string whole = read_file(fixtures / "record-1.json");
  for (const std::string& text :
       {std::string(), whole.substr(0, 200), replaced(whole, "settled", "not_judged")}) {
    scratch.write("records/" + key + ".json", text);
    CHECK_THAT(row(3), says("Di,4,,,late,0,1,,lab1/copy not judged"));
    CHECK_THAT(row(0), says("Ada One,1,5,6,"));
  }
}

TEST_CASE_METHOD(Marking, "a mistake in the adjustments names its line") {
  CHECK_THROWS_WITH(with_entry("student: 1, exercise: copy, points: 5"),
                    says(":3: students: the key 'reason' is missing"));
  CHECK_THROWS_WITH(with_entry("student: 1, exercise: copy, points: 8, reason: x"),
                    says("from 0 to 7"));
  CHECK_THROWS_WITH(with_entry("student: 1, points: 5, reason: x"), says("give one of"));
  CHECK_THROWS_WITH(with_entry("student: Ada On, days_late: 1, reason: x"),
                    says("Did you mean 'Ada One'?"));
  people.push_back({"Di", "5"});
  CHECK_THROWS_WITH(with_entry("student: Di, days_late: 1, reason: x"),
                    says("could be Di (4) or Di (5)"));
}

TEST_CASE_METHOD(Marking, "a reason is any sentence, wherever it stands in its entry") {
  const std::string reason = GENERATE("Why not?", "Late, but excused.",
                                      "See line 3: it's #2 [of 4].", "Use {x}, \"please\"");
  for (const std::string& entry :
       {"{student: Two, Bo, days_late: 1, reason: " + reason + "}  # Agreed.",
        "{reason: " + reason + ", student: Two, Bo, days_late: 1}",
        "{student: 'Two, Bo',\n   days_late: 1, reason:  " + reason + " }"}) {
    const std::vector<Adjustment> entries = entries_in("students:\n- " + entry);
    CHECK(entries.at(0).reason == reason);
    CHECK(entries.at(0).student == "Two, Bo");
  }
  CHECK(entries_in("students:\n- student: 1\n  days_late: 1\n  reason: Note: ill  # Mine.")
            .at(0)
            .reason == "Note: ill");
  CHECK(entries_in("students: [{student: 1, days_late: 1, reason: 'a, b: c'}, {student: 2, "
                   "days_late: 1, reason: d}]")
            .size() == 2);
  for (const char* const empty :
       {"# Nothing.", "format: 1.0\nstudents:\nlate:\n", "students: []\n---\n"}) {
    CHECK(entries_in(empty).empty());
  }
  CHECK_THROWS_WITH(entries_in(""), says("may have lost your decisions"));
}

TEST_CASE_METHOD(Marking, "names and code stay text") {
  people[0].name = "=HYPERLINK(\"x\");<img src=x>\x1b[2J";
  CHECK(row(0).starts_with("\"'=HYPERLINK(\"\"x\"\");<img src=x>\\x1b[2J\",1,"));

  const Student student{people[0], contents};
  const Grade grade = grader.grade(student, {});
  ClassSummary summary(selection);
  summary.add(grade, student.identity.name, "", Backend::gpu);
  for (const std::string& page :
       {feedback_page(grade, grader, ""), class_page(summary, grader, false)}) {
    CHECK_THAT(page, says("&lt;img src=x&gt;\\x1b[2J"));
    CHECK_THAT(page, !says("<img") && !says("<script") && !says("\x1b"));
  }
}

TEST_CASE_METHOD(Marking, "the same kernel code is raised, unless it is the starter's") {
  const auto concerns_with = [&](std::size_t students, const ShippedCode& shipped) {
    ClassSummary summary(selection);
    for (std::size_t index = 0; index < students; ++index) {
      summary.add(grader.grade({people[index], contents}, {}), "", "", Backend::gpu);
    }
    summary.compare_kernels(shipped);
    CHECK_THAT(class_page(summary, grader, true), !says("Ada"));
    return concerns_text(summary);
  };
  CHECK(concerns_with(1, {}).empty());
  CHECK_THAT(concerns_with(2, {}), says("lab1/copy: Ada One (1) and Bo Two (2)"));
  CHECK_THAT(concerns_with(1, {{{"lab1/copy", "c0de"}, "copy.cu"}}),
             says("Ada One (1) and the course's copy.cu"));
  CHECK(concerns_with(2, {{{"lab1/copy", "c0de"}, ""}}).empty());
  people[0].team = people[1].team = "Red";
  CHECK(concerns_with(2, {}).empty());
  CHECK_THAT(concerns_with(3, {}), says("Ada One (1) with Bo Two (2)"));
}

TEST_CASE("any table comes back from CSV as it was") {
  std::mt19937 random(5);
  const std::string alphabet = "a1 ,;\"\n\r\t'";
  for (int round = 0; round < 200; ++round) {
    std::vector<Row> rows(3, Row(2 + random() % 3));
    std::string text;
    for (Row& row : rows) {
      for (std::string& cell : row) {
        while (random() % 4 != 0) {
          cell += alphabet[random() % alphabet.size()];
        }
      }
      text += csv_line(row);
    }
    REQUIRE(parse_csv(text, ',') == rows);
  }
}
