#include <sqlite3.h>

#include "class_db/versions.h"
#include "classroom/class_list.h"
#include "classroom/notebooks.h"
#include "framework/catch.h"
#include "framework/scratch_folder.h"
#include "support/error.h"
#include "support/files.h"
#include "workspace/notebook.h"

namespace labrun::classroom {
namespace {

using namespace class_db;  // NOLINT(google-build-using-namespace)

std::string people_in(const std::string& text) {
  const test::ScratchFolder scratch;
  std::string all;
  for (const Person& person : read_class_list(scratch.write("roster.csv", text))) {
    all += person.id + "=" + person.name + ";";
  }
  return all;
}

TEST_CASE("a roster is read as instructors save it") {
  for (const char* text :
       {"name,id\n\"Lee, Ann\",7\nBo Ek,8\n",
        "\xef\xbb\xbfID;Name\r\n7;Lee, Ann\r\n;\r\n8;Bo Ek\r\n",
        "CUDA, spring\n\nStudent ID\tFull name\n7\tLee, Ann\n 8 \t Bo Ek\n",
        "id,name\n7.0,\"Lee, Ann\"\n8.0,Bo Ek\n---\n",
        "Student,ID,Section,Lab (1)\n  Points Possible,,,5\n\"Lee, Ann\",7,a,\nBo Ek,8,a,\n",
        "Identifier,Full name,Grade\nParticipant 7,\"Lee, Ann\",\nParticipant 8,Bo Ek,\n"}) {
    CAPTURE(text);
    CHECK(people_in(text) == "7=Lee, Ann;8=Bo Ek;");
  }
  CHECK(people_in("Lee, Ann\n\nBo Ek") == "Lee, Ann=Lee, Ann;Bo Ek=Bo Ek;");
  CHECK(people_in("name\n王芳\n") == "王芳=王芳;");
  CHECK(people_in("First name,Last name,Email\nAnn,Lee,a@x.edu\n") == "a@x.edu=Ann Lee;");
  CHECK(people_in("login,name,email\nal1,Ann,a@x.edu\nbe1,Bo,b@x.edu\n") == "al1=Ann;be1=Bo;");
  for (const char* text : {"", "name\n", "Ann\nAnn\n", "Ann,7\nBo,8\n", "name,id\n\"Ann,7\n"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(people_in(text), Error);
  }
}

TEST_CASE("the last correct version counts, from when it first came") {
  const test::ScratchFolder scratch;
  Database database(scratch.path());
  const std::int64_t ann = add_account(database, {"7", "Ann"}).number;
  const auto save = [&](const std::string& text, std::int64_t time, VersionState state) {
    set_outcome(database, save_version(database, ann, "lab1/copy", {{"", text}}, time).number,
                {state});
    const Version counted = counted_version(database, ann, "lab1/copy").value();
    return files_of(database, counted.number).at("") + " " + std::to_string(counted.arrived);
  };
  CHECK(save("a", 1, VersionState::wrong) == "a 1");
  CHECK(save("b", 2, VersionState::saved) == "b 2");
  CHECK(save("c", 3, VersionState::correct) == "c 3");
  CHECK(save("d", 4, VersionState::saved) == "c 3");
  CHECK(save("d", 5, VersionState::handed_in) == "d 4");
  CHECK(save("d", 6, VersionState::wrong) == "c 3");
  CHECK(save("e", 7, VersionState::correct) == "e 7");
  CHECK(save("c", 8, VersionState::correct) == "c 3");
  const std::string binary("\0\xff", 2);
  CHECK(save(binary, 9, VersionState::correct) == binary + " 9");
  CHECK_THROWS_AS(save(std::string(most_stored_bytes, 'x'), 10, VersionState::correct), Error);
}

TEST_CASE("a database of version 1 opens whole, and a newer one is left alone") {
  const test::ScratchFolder scratch;
  sqlite3* connection = nullptr;
  sqlite3_open(database_file(scratch.path()).c_str(), &connection);
  const std::string dump = read_file(LABRUN_SOURCE_DIR "/tests/classroom/fixtures/class-1.sql");
  REQUIRE(sqlite3_exec(connection, dump.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
  sqlite3_close(connection);
  Database database(scratch.path());
  const Account ann = account_with_token(database, "00112233445566778899aabbccddeeff").value();
  CHECK(ann.person.name == "Student 1");
  const Version counted = counted_version(database, ann.number, "lab1/copy").value();
  CHECK(counted.outcome.state == VersionState::correct);
  CHECK(files_of(database, counted.number).at("") ==
        read_file(LABRUN_SOURCE_DIR "/tests/cli/fixtures/course/solutions/lab1/copy.cu"));
  database.run("PRAGMA user_version = 1000");
  CHECK_THROWS_AS(Database(scratch.path()), Error);
}

TEST_CASE("a notebook from a terminal takes nothing from the browser's") {
  SourceTexts stored = with_notebook({}, Workplace::browser, "answer q1: a\nanswer q2: b\n");
  stored = with_notebook(stored, Workplace::terminal, "answer q2: c\n");
  stored = with_notebook(stored, Workplace::browser, "answer q1: a\nanswer q2: d\n");
  stored = with_notebook(stored, Workplace::terminal, "answer q2: c\nprediction copy: 50\n");
  const Notebook merged(stored.at(""), "notebook");
  CHECK(merged.value(EntryKind::answer, "q1") == "a");
  CHECK(merged.value(EntryKind::answer, "q2") == "d");
  CHECK(merged.value(EntryKind::prediction, "copy") == "50");
}

}  // namespace
}  // namespace labrun::classroom
