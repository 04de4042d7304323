// Rosters: how they were saved, their column and rows, and the cells that are left alone.
#include "grading.h"
#include "grading/formats/names.h"
#include "grading/grades/moodle_status.h"
#include "support/lines.h"

using namespace labrun;
using namespace labrun::grading;
using test::says;

namespace {

const std::string canvas =
    "Student,ID,SIS Login ID,Section,Essay (54),Lab 1: Copying (55)\n"
    "    Points Possible,,,,10,7\n"
    "\"Müller, Jörg\",12,jm,A,9,\n"
    "\"O'Neil, Pat\",13,po,A,,EX\n"
    "\"Absent, Al\",14,aa,B,8,2\n";

const std::string moodle =
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Feedback comments\n"
    "Participant 11,Ann One,Submitted for grading,,,7.00,Yes,\n"
    "Participant 12,=Bob,Submitted for grading,,,7.00,Yes,Kept\n";

struct Rosters : test::Grading {
  test::Files files{{"mullerjorg_12_901_copy.cu", right},
                    {"oneilpat_13_902_copy.cu", right},
                    {"stranger_99_903_copy.cu", right}};
  test::Files from_moodle{{"Ann One_11_assignsubmission_file/copy.cu", right},
                          {"Bob_12_assignsubmission_file/copy.cu", wrong}};
  std::string attention;

  std::string filled(const std::string& text, Request request = {}) {
    request.roster = scratch.write("roster.csv", text);
    attention = grade(zip("class.zip", files), request);
    return read_file(out.filled_roster());
  }
};

}  // namespace

TEST_CASE_METHOD(Rosters,
                 "Canvas is given one column and the rows filled in, however it was saved") {
  const auto with = [](const std::string& text, const char* separator) {
    return replaced(replaced(replaced(text, ", ", "~"), ",", separator), "~", ", ");
  };
  const std::string latin = replaced(replaced(canvas, "ü", "\xfc"), "ö", "\xf6");
  for (const std::string& saved :
       {canvas, "\ufeff" + replaced(canvas, "\n", "\r\n"), replaced(canvas, "\n", "\r"), latin,
        test::as_utf16(with(latin, "\t")), "sep=;\n" + with(canvas, ";"),
        replaced(canvas, ",12,", ",12.0,"), replaced(canvas, "\n", ",,\n"),
        "Autumn grades,,,,,\n,,,,,\n" + canvas + ",,,,,\n\n"}) {
    CHECK(filled(saved) ==
          "Student,ID,SIS Login ID,Section,Lab 1: Copying (55)\n"
          "    Points Possible,,,,7\n"
          "\"Müller, Jörg\",12,jm,A,3\n");
    CHECK_THAT(attention, says("stranger (99) matches no row") && says("Absent, Al (14)"));
  }
}

TEST_CASE("an id comes back from what a spreadsheet made of it") {
  for (const char* const cell :
       {"1815", " 1815 ", "1815.0", "1815,00", "1,815", "1.815", "1,815.00", "1.815E+03"}) {
    CHECK(plain_id(cell) == "1815");
  }
  CHECK(plain_id("1.81E+03") == "1.81E+03");
  CHECK(plain_id("1815.5") == "1815.5");
}

TEST_CASE_METHOD(Rosters, "a column is chosen only if it can be no other assignment's") {
  const auto with_columns = [&](const std::string& titles, const std::string& maxima,
                                const std::string& cells) {
    std::filesystem::remove_all(out.root);
    return filled("Student,ID," + titles + "\nPoints Possible,," + maxima + "\nJörg Müller,12," +
                  cells + "\n");
  };
  CHECK_THAT(with_columns("Lab 1 quiz (1),Lab 1 (2)", "7,100", ","), says("ID,Lab 1 (2)\n"));
  CHECK_THAT(attention, says("out of 100, and this work is out of 7"));
  CHECK_THAT(with_columns("Essay (1),CUDA lab 1 (2)", "7,7", ","), says("ID,CUDA lab 1 (2)\n"));
  CHECK_THAT(with_columns("Lab 1 （2）", "7", ""), says("ID,Lab 1 （2）\n"));
  CHECK_THAT(with_columns("Homework (2)", "7", ""), says("12,3\n"));
  for (const char* const title :
       {"Lab 2 (1)", "Lab 10 (1)", "Lab 1.2 (1)", "Pre-lab 1 (1)", "Lab 1 report (1)"}) {
    CHECK_THROWS_WITH(with_columns(title, "7", ""), says(std::string("--column: ") + title));
  }
  CHECK_THROWS_WITH(with_columns("Homework (2)", "7", "6"), says("--column"));
  CHECK_THROWS_WITH(with_columns("Lab 1 thoughts (1),Kernels (2)", "2,7", ","), says("--column"));

  CHECK_THAT(filled(replaced(canvas, "A,9,", "A,,"), {.column = "54", .scale = true}),
             says("12,jm,A,4.29\n"));
  grade(zip("class.zip", files));
  CHECK_THAT(read_file(out.filled_roster()), says("Essay (54)") && says("12,jm,A,4.29\n"));
  CHECK_THROWS_WITH(filled(canvas, {.column = "Section"}), says("takes no grades"));
  CHECK_THROWS_WITH(filled("a,b\n1,2\n"), says("neither a Canvas gradebook"));
  CHECK_THROWS_WITH(filled("PK\x03\x04"), says("Save it as CSV"));
}

TEST_CASE_METHOD(Rosters, "labrun replaces its own marks, and a person's only if it is told to") {
  const std::string by_hand = replaced(canvas, "A,9,", "A,9,6.00");
  CHECK_THAT(filled(by_hand), !says(",12,"));
  CHECK_THAT(attention, says("the roster has 6, which labrun did not write"));
  CHECK_THAT(filled(by_hand, {.replace_marks = true}), says("12,jm,A,3\n") && !says(",13,"));

  adjust("students: [{student: 12, exercise: copy, points: 4, reason: Appeal.}]");
  CHECK_THAT(filled(replaced(canvas, "A,9,", "A,9,3.00")), says("12,jm,A,4\n"));
  CHECK_THAT(filled(by_hand), !says(",12,"));
}

TEST_CASE_METHOD(Rosters, "rows are never guessed") {
  files = {{"jorg_muller/copy.cu", right}, {"po/copy.cu", right}};
  CHECK_THAT(filled(canvas), says("12,jm,A,3\n"));
  files = {{"jorg_muller/copy.cu", right}, {"jm/copy.cu", right}};
  CHECK_THAT(filled(canvas), !says(",12,"));
  CHECK_THAT(attention, says("the same row of the roster as another hand-in"));

  std::filesystem::remove_all(out.root);
  files = {{"Team Red_12_assignsubmission_file/copy.cu", right}};
  CHECK_THAT(filled(moodle), says("'=Bob,Submitted for grading,,,7.00"));
  CHECK_THAT(attention, says("Team Red (12) matches no row"));
}

TEST_CASE_METHOD(Rosters, "Moodle's other names are understood") {
  files = {{"Participant_11_assignsubmission_file/copy.cu", right}};
  CHECK_THAT(filled("Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted,,7.00\n"),
             says("Submitted,3,"));

  std::filesystem::remove_all(out.root);
  files = {{"R&D  1_11_assignsubmission_file/copy.cu", right},
           {"Default group_assignsubmission_file/copy.cu", starter}};
  filled(replaced(replaced(moodle, "grading,,,7.00,Yes,K", "grading,R&D_ 1,,7.00,Yes,K"),
                  "grading,,", "grading,Default group,"));
  CHECK(totals() == "'=Bob=3 Ann One=1");
}

TEST_CASE_METHOD(Rosters, "a Moodle worksheet gets marks and comments, in any language") {
  files = from_moodle;
  const std::string first = filled(moodle);
  CHECK_THAT(first, says(",3,7.00,Yes,\"Total: 3 of 7 | lab1/copy: 3 of 7.") ||
                        says(",3,7.00,Yes,Total: 3 of 7 | lab1/copy: 3 of 7."));
  CHECK_THAT(first, says(",0,7.00,Yes,Kept\n"));

  adjust("students: [{student: 11, mark: report, points: 1, reason: Clear & <short>.}]");
  filled(moodle);
  CHECK_THAT(attention, says("Moodle will skip the new one"));
  CHECK_THAT(filled(first), says("Total: 4 of 7") && says("Clear &amp; &lt;short&gt;."));
  CHECK_THAT(filled(replaced(moodle, "Yes", "No")), !says("Total"));
  CHECK_THAT(attention, says("has locked this grade"));
  CHECK_THAT(filled(replaced(moodle, "7.00", "2.00")),
             says("Ann One,Submitted for grading,,,2.00"));
  CHECK_THAT(attention, says("Nothing is entered"));
  CHECK_THROWS_WITH(filled(replaced(moodle, "Maximum Grade", "Scale")), says("graded on a scale"));

  adjust("late: {percent_per_day: 10, reason: Spät.}");
  CHECK_THAT(
      filled(
          "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet;Feedback\n"
          "Teilnehmer/in11;Ann One;Abgegeben - 1 Tag 2 Stunden später;;7,00;Ja;-;-;\n"),
      says("\"2,4\",\"7,00\",Ja,-,-,") && says("Total: 2.4 of 7"));
}

TEST_CASE_METHOD(Rosters, "a status gives the days begun, or says that it cannot") {
  const auto days = [&](const std::string& first_title, const std::string& status) -> std::string {
    const Roster roster = load_roster(
        scratch.write("r.csv", first_title + ",Name,Status,Grade\nP 1,Ann,\"" + status + "\",\n"));
    const std::optional<Arrival> arrival = arrival_at(roster, 1);
    return arrival ? lateness_of({.arrival = *arrival}, {}, {}, {}).in_words() : "no hand-in";
  };
  CHECK(days("Identifier", "Submitted for grading - Graded").empty());
  CHECK(days("Identifier", "Submitted for grading - 5 secs late") == "1 day late");
  CHECK(days("Identifier", "Submitted for grading - 23 hours 59 mins late") == "1 day late");
  CHECK(days("Identifier", "Submitted for grading - 2 days late - Graded") == "3 days late");
  CHECK(days("Identifier", "Submitted - Extension granted until: Monday, 2 March 2026, 1:00 PM")
            .empty());
  CHECK(days("Identifier", "No submission - Assignment is overdue by: 2 days 1 hour") ==
        "no hand-in");
  CHECK(days("Identifiant", "Remis pour évaluation - 4 jours 2 heures en retard") == "5 days late");
  CHECK(days("ID", "Keine Abgabe - Abgabe ist überfällig seit: 2 Tage") == "no hand-in");
  CHECK(days("ID", "Abgegeben - Verlängert bis: Montag, 2. März 2026, 13:00").empty());
  CHECK(days("序号", "已提交 - 4 天 2 小时之后") == "late");
}
