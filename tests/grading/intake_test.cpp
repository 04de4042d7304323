// From a download to the file that is graded: platforms, untidy hand-ins, and hostile ones.
#include <sys/stat.h>

#include "classroom.h"
#include "grading/intake/platform_names.h"

using namespace labrun;
using namespace labrun::grading;
using test::archive_of;
using test::Classroom;
using test::Cohort;
using test::says;

namespace fs = std::filesystem;

TEST_CASE_METHOD(Classroom, "a file is found however it was named, nested or zipped") {
  const std::string path =
      GENERATE("copy.cu", "Copy.CU", "copy-1.cu", "copy (2).cu", "copy(1).cu", "copy - Copy.cu",
               "copy-2 (1).cu", "copy.cu.txt", "lab1_copy.cu", "./lab1/copy.cu",
               "my work/final/lab1/copy.cu", "Übung\\copy.cu");
  const test::Files files{
      {path, "mine"}, {"__MACOSX/._copy.cu", "fork"}, {".git/copy.cu", "old"}, {".DS_Store", ""}};
  for (const test::Files& handed :
       {files,
        {{"a.zip", archive_of(files)}},
        {{"a.ZIP", archive_of({{"b.tar.gz", archive_of(files, "tar.gz")}})}}}) {
    CAPTURE(path, handed.begin()->first);
    const Contents contents = sorted(handed);
    CHECK(graded(contents) == "mine");
    CHECK(contents.remarks.empty());
  }
}

TEST_CASE_METHOD(Classroom, "what is ambiguous is never guessed") {
  const std::string starter = read_file(root / "labs/lab1/copy.cu");
  const test::Files two{{"copy.cu", "first"}, {"copy-1.cu", "second"}};
  CHECK(graded(sorted(two)) ==
        "It is ambiguous: 'copy-1.cu' and 'copy.cu' differ, and nothing says which is meant.");
  CHECK(graded(sorted(two, {{"lab1/copy", {"copy-1.cu"}}})) == "second");
  CHECK_THROWS_WITH(sorted(two, {{"lab1/copy", {"copy-2.cu", "line 4"}}}),
                    says("line 4: this hand-in has no"));

  CHECK(graded(sorted({{"copy.cu", "same"}, {"backup/copy.cu", "same"}})) == "same");
  CHECK(graded(sorted({{"copy.cu", starter}, {"copy (2).cu", "edited"}})) == "edited");
  CHECK_THAT(graded(sorted({{"copy_final.cu", "x"}})), says("'copy_final.cu' may be meant for it"));
  CHECK_THAT(graded(sorted({{"copy.cu", starter}, {"copy_final.cu", "x"}})), says("may be meant"));

  const Contents report = sorted({{"report.pdf", "x"}});
  CHECK(graded(report) == "missing");
  CHECK_THAT(report.remarks.at(0), says("'report.pdf'"));
}

TEST_CASE_METHOD(Classroom, "a project of the student's own holds up no exercise") {
  const Contents contents = sorted({{"work/projects/fast_copy.cu", "x"},
                                    {"work/projects/fast_copy/baseline.cu", "x"},
                                    {"work/projects/fast_copy/project.yaml", "format: 1"}});
  CHECK(graded(contents) == "missing");
  CHECK(contents.remarks == std::vector<std::string>{
                                "It has 1 project from `labrun new`, and those are never graded."});
  CHECK(graded(sorted({{"projects/copy.cu", "mine"}})) == "mine");
}

TEST_CASE("a misspelt name holds up its exercise, and another word does not") {
  const Course course = load_course(LABRUN_SOURCE_DIR);
  const Selection selection = grading::select(course, {"lab3"});
  const FileNames names(selection);
  for (const char* const name :
       {"tranpose.cu", "trasnpose.cu", "ada_transpose_v2.cu", "transpose.cpp"}) {
    CHECK(names.resembled_by({name}) == std::vector{&course.exercise("lab3/transpose")});
  }
  for (const char* const name : {"transform.cu", "renderer.cu", "transpose.pdf"}) {
    CHECK(names.resembled_by({name}).empty());
  }
}

TEST_CASE_METHOD(Classroom, "a file goes with its own headers and notebook") {
  const std::string text = "#include \"tile.cuh\"\n";
  const auto source_of = [&](const test::Files& files) {
    return sorted(files).exercises.at("lab1/copy").source;
  };
  const std::string source = source_of({{"copy.cu", text}, {"tile.cuh", "a"}, {"unused.h", "b"}});
  CHECK(read_file(sources / source / "tile.cuh") == "a");
  CHECK_FALSE(fs::exists(sources / source / "unused.h"));
  CHECK(source_of({{"copy-1.cu", text}, {"tile-1.cuh", "a"}}) == source);
  CHECK(source_of({{"copy.cu", text}, {"tile.cuh", "changed"}}) != source);
  CHECK_THAT(graded(sorted({{"copy.cu", text}, {"tile.cuh", "a"}, {"tile-1.cuh", "b"}})),
             says("includes tile.cuh"));

  CHECK(sorted({{"Notebook-1.txt", "answer a: 1"}}).notebooks.at("lab1").file == "Notebook-1.txt");

  write_file(root / "labs/lab1/tile.cuh", "a");
  write_file(root / "labs/lab1/copy.cu", text + "// The starter.");
  CHECK(source_of({{"copy.cu", text}}) == source);
}

TEST_CASE_METHOD(Classroom, "in a clone of the course, only the student's own files count") {
  fs::create_directories(scratch.path() / "class");
  fs::copy(root, scratch.path() / "class/ada", fs::copy_options::recursive);
  scratch.write("class/ada/labs/lab1/copy.cu", "mine");
  scratch.write("class/ada/.git/copy.cu", "old");
  const Contents contents = read(scratch.path() / "class").students.at(0).contents;
  CHECK(graded(contents) == "mine");
  CHECK(contents.remarks.empty());

  CHECK(graded(sorted(
            {{"c/bench/copy.cu", "x"}, {"c/course.yaml", ""}, {"c/labs/lab1/copy.cu", "mine"}})) ==
        "mine");
  CHECK(graded(sorted({{"solutions/copy.cu", "mine"}})) == "mine");
}

TEST_CASE_METHOD(Classroom, "Canvas's names give the student, the id and lateness") {
  const std::string wrapper = GENERATE("", "submissions/");
  const Cohort cohort =
      read_zip({{wrapper + "müller_jörg_12_901_copy.cu", "a"},
                {wrapper + "o_neil_LATE_13_902_lab1.zip", archive_of({{"lab1/copy.cu", "b"}})},
                {wrapper + "zed_14_903_x_12_904_copy.cu", "c"},
                {wrapper + "notes.txt", ""}});
  REQUIRE(cohort.students.size() == 3);
  CHECK(cohort.platform == Platform::canvas);
  CHECK(cohort.students[0].identity.label() == "müller_jörg (12)");
  CHECK(graded(cohort.students[0].contents) == "a");
  CHECK_FALSE(cohort.students[0].identity.arrival.late);
  CHECK(cohort.students[1].identity.label() == "o_neil (13)");
  CHECK(cohort.students[1].identity.arrival.late);
  CHECK(graded(cohort.students[1].contents) == "b");
  CHECK(cohort.students[2].identity.id == "14");
  CHECK_THAT(cohort.strays.at(0), says("notes.txt' is nobody's"));

  const NamedFile anonymous = read_canvas_name("LATE_anon_x7Kp2_77_copy.cu").value_or(NamedFile());
  CHECK(anonymous.owner.id == "x7Kp2");
  CHECK(anonymous.owner.arrival.late);
  CHECK(anonymous.file == "copy.cu");
}

TEST_CASE("a number in a group's name, a question or a file's name is not taken for the id") {
  const auto id_in = [](const std::string& name, const NamesById& roster = {}) {
    return read_canvas_name(name, roster).value_or(NamedFile()).owner.id;
  };
  CHECK(id_in("team_1_1815_9001_lab2.zip") == "1815");
  CHECK(id_in("team_1_LATE_1815_9001_lab2.zip") == "1815");
  CHECK(id_in("team_1_1815_text.html") == "1815");
  CHECK(id_in("class_of_2026_1815_9001_copy.cu", {{"1815", "One, Ann"}}) == "1815");
  CHECK(id_in("oneann_1815_9001_2026_copy.cu") == "1815");
  CHECK(id_in("oneann_15_9001_2026_copy.cu", {{"15", "One, Ann"}, {"9001", "Two, Bob"}}) == "15");
  CHECK(id_in("one_ann1815_question_77_9001_copy.cu") == "1815");
  CHECK(id_in("mller_jo1819_question_77_9001_1816_copy.cu") == "1819");
  CHECK(id_in("student_21815_question_77_9001_copy.cu",
              {{"1815", "Student 2"}, {"15", "Wu, Li"}}) == "1815");
  CHECK(id_in("eve_1820_9005_ann1815_question_77_9001_copy.cu") == "1820");
}

TEST_CASE_METHOD(Classroom, "what is not source is skipped, however much of it there is") {
  scratch.write("class/ada/copy.cu", "mine");
  fs::resize_file(scratch.write("class/ada/log.txt", ""), std::uintmax_t{3} << 30);
  test::Files files{{"copy.cu", "mine"}, {"env/pyvenv.cfg", ""}, {"env/bin/python", "-> /bin/sh"}};
  for (std::size_t index = 0; index <= most_handed_sources; ++index) {
    files["env/lib/site-packages/" + std::to_string(index) + ".h"] = "";
    files[".git/objects/" + std::to_string(index)] = "";
  }
  scratch.write("class/bo.zip", archive_of(files));
  // Too large to be opened in memory.
  scratch.write("class/cy.tar",
                archive_of({{"copy.cu", "mine"}, {"run.log", std::string(17 << 20, 'x')}}, "tar"));
  const Cohort cohort = read(scratch.path() / "class");
  REQUIRE(cohort.students.size() == 3);
  for (const Student& student : cohort.students) {
    CHECK(graded(student.contents) == "mine");
  }
  CHECK(cohort.students[1].contents.remarks.empty());
}

TEST_CASE_METHOD(Classroom, "Moodle's three layouts are read alike") {
  const std::string joint = GENERATE("/", "_/", "_");
  const Cohort cohort = read_zip(
      {{"Núñez, Ana_5_assignsubmission_file" + joint + "copy.cu", "a"},
       {"Wu_Li_6_assignsubmission_file" + joint + "copy.cu", "b"},
       {"Wu_Li_7_assignsubmission_file" + joint + "Wu_Li_6_assignsubmission_file_copy.cu", "c"}});
  REQUIRE(cohort.students.size() == 3);
  CHECK(cohort.students[0].identity.label() == "Núñez, Ana (5)");
  CHECK(cohort.students[1].identity.label() == "Wu_Li (6)");
  CHECK(graded(cohort.students[1].contents) == "b");
}

TEST_CASE_METHOD(Classroom, "a Gradescope export gives each member of a group the hand-in") {
  const Cohort cohort =
      read_zip({{"export/submission_metadata.yml",
                 read_file(LABRUN_SOURCE_DIR "/tests/grading/fixtures/submission_metadata.yml")},
                {"export/submission_41/copy.cu", "a"},
                {"export/submission_41/submission_metadata.yml", "{"}});
  REQUIRE(cohort.students.size() == 3);
  CHECK(cohort.students[0].identity.label() == "Ada One (0071)");
  CHECK(cohort.students[0].identity.arrival.submitted == 1772438400);
  CHECK(cohort.students[1].identity.id == "bo@example.org");
  CHECK(graded(cohort.students[1].contents) == "a");
  CHECK(graded(cohort.students[2].contents) == "missing");
}

TEST_CASE_METHOD(Classroom, "a folder around the class is told from a class of one") {
  CHECK(read_zip({{"class/ada/copy.cu", "a"}, {"class/bo/copy.cu", "b"}}).students.size() == 2);
  CHECK(read_zip({{"ada/lab1/copy.cu", "a"}, {"ada/notes/a.txt", "b"}})
            .students.at(0)
            .identity.name == "ada");
  CHECK(read_zip({{"ada.zip", archive_of({{"copy.cu", "a"}})}}).students.at(0).identity.name ==
        "ada");
  for (const char* const name : {"ann", "bob", "cy"}) {
    scratch.write(std::string("outer/spring/work/") + name + "/copy.cu", "a");
  }
  scratch.write("outer/roster.csv", "");
  CHECK(read(scratch.path() / "outer").students.size() == 3);
  CHECK(read_zip({{"submissions/zoe/copy.cu", "a"}}).students.at(0).identity.name == "zoe");
  CHECK(read_zip({{"ada/src/copy.cu", "a"}, {"ada/report/a.pdf", "b"}})
            .students.at(0)
            .identity.name == "ada");
  CHECK_THROWS_WITH(read_zip({{"submissions.zip", "x"}}), says("not named after a student"));
  CHECK_THROWS_WITH(read_zip({{"copy.cu", "a"}}), says("has no students in it"));
  const std::string whole = archive_of({{"ada/copy.cu", "a"}});
  CHECK_THROWS_WITH(read(scratch.write("cut.zip", whole.substr(0, whole.size() - 30))),
                    says("download it again"));
}

TEST_CASE_METHOD(Classroom, "no path or link leads out of a hand-in") {
  const std::string outside = (scratch.path() / "outside.cu").string();
  const std::string solution = (root / "solutions/lab1/copy.cu").string();
  for (const char* const format : {"zip", "tar.gz"}) {
    const std::string hostile = archive_of(
        {{"../../outside.cu", "x"}, {outside, "x"}, {"copy.cu", "-> " + solution}}, format);
    const Cohort cohort = read_zip({{"ada/copy.cu", "a"},
                                    {"eve/../ada/copy.cu", "x"},
                                    {std::string("eve/w.") + format, hostile}});
    CHECK(graded(cohort.students.at(0).contents) == "a");
    CHECK_THAT(graded(cohort.students.at(1).contents), says("was not read"));
    CHECK(cohort.students.at(1).contents.remarks.size() == 4);
    CHECK_FALSE(fs::exists(outside));
  }

  scratch.write("class/eve/copy.cu", "#include \"mine.cuh\"");
  fs::create_symlink(solution, scratch.path() / "class/eve/mine.cuh");
  fs::create_directory_symlink(root / "solutions", scratch.path() / "class/eve/more");
  mkfifo((scratch.path() / "class/eve/pipe.cu").c_str(), S_IRUSR);
  const Contents contents = read(scratch.path() / "class").students.at(0).contents;
  CHECK_FALSE(fs::exists(sources / contents.exercises.at("lab1/copy").source / "mine.cuh"));
  CHECK(contents.remarks.size() == 3);
}

TEST_CASE_METHOD(Classroom, "a hand-in past a limit is refused, and no other") {
  test::Files many;
  for (std::size_t index = 0; index <= most_handed_sources; ++index) {
    many[std::to_string(index) + ".h"] = "";
  }
  std::string deep = archive_of({{"copy.cu", "x"}});
  for (int level = 0; level < most_archive_depth; ++level) {
    deep = archive_of({{"in.zip", deep}});
  }
  const std::string zeros = archive_of({{"zeros.cu", std::string(most_kept_bytes / 32, '\0')}});
  test::Files bomb;
  for (int copy = 0; copy < 40; ++copy) {
    bomb[std::to_string(copy) + ".zip"] = zeros;
  }
  const Cohort cohort = read_zip({{"a/w.zip", archive_of(many)},
                                  {"b/w.zip", deep},
                                  {"c/w.zip", archive_of(bomb)},
                                  {"d/w.zip", "not a zip"},
                                  {"e/copy.cu", "fine"}});
  CHECK_THAT(graded(cohort.students.at(0).contents), says("over 5000 sources"));
  CHECK_THAT(graded(cohort.students.at(1).contents), says("nested 3 deep"));
  CHECK_THAT(graded(cohort.students.at(2).contents), says("over 16 MiB of sources"));
  CHECK_THAT(graded(cohort.students.at(3).contents),
             says("It may be in 'w.zip', but it cannot be read"));
  CHECK(graded(cohort.students.at(4).contents) == "fine");

  HandInReader reader;
  reader.take({.size = most_unpacked_bytes + 1, .costs_its_size = true}, "zeros", store);
  CHECK_THAT(reader.finish().refusal, says("unpacks to over 1024 MiB"));
}
