#include <sqlite3.h>

#include "class_db/versions.h"
#include "classroom/class_list.h"
#include "classroom/doubts.h"
#include "classroom/enrolling.h"
#include "classroom/notebooks.h"
#include "classroom/outcomes.h"
#include "framework/catch.h"
#include "framework/scratch_folder.h"
#include "support/error.h"
#include "support/files.h"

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
  for (const char* text :
       {"Vorname;Nachname;E-Mail\nAnn;Lee;a@x.edu\n",
        "Name;Vorname;E-Mail-Adresse\nLee;Ann;a@x.edu\n", "Nom,Prénom,Courriel\nLee,Ann,a@x.edu\n",
        "Nombre,Apellidos,Correo\nAnn,Lee,a@x.edu\n",
        "Name,First name,Email\nAnn Lee,Ann,a@x.edu\n"}) {
    CAPTURE(text);
    CHECK(people_in(text) == "a@x.edu=Ann Lee;");
  }
  CHECK(people_in("Team 1\nTeam 2\n") == "Team 1=Team 1;Team 2=Team 2;");
  for (const char* text : {"", "name\n", "CS 179\nAnn\nBo\n", "Class list\nAnn\n", "Ann\nAnn\n",
                           "Ann,7\nBo,8\n", "name,id\n\"Ann,7\n"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(people_in(text), Error);
  }
}

TEST_CASE("a person keeps their account under another id, unless two could claim it") {
  const auto numbers = [](const std::vector<Person>& known, const std::vector<Person>& people,
                          const std::set<std::string>& renamed = {}) {
    std::vector<Account> accounts;
    accounts.reserve(known.size());
    for (const Person& person : known) {
      accounts.push_back({std::ssize(accounts) + 1, completed(person)});
    }
    std::string all;
    for (const Account* account : accounts_of({people, renamed}, accounts)) {
      all += account != nullptr ? std::to_string(account->number) : "-";
    }
    return all;
  };
  CHECK(numbers({{"", "Ann Lee"}, {"8", "Bo", "b@x"}},
                {{"9", "B. Ek", "B@X"}, {"7", "Lee, Ann"}}) == "21");
  CHECK(numbers({{"", "Ann Lee"}}, {{"7", "Ann Lee"}, {"9", "Ann Lee"}}) == "--");
  CHECK(numbers({{"7", "Ann Lee"}}, {{"9", "Ann Lee"}}) == "-");
  CHECK(numbers({{"", "Ann Lee", "a@x"}}, {{"9", "Ann Lee", "b@x"}}) == "-");
  CHECK(numbers({{"7", "Ann", "a@x"}}, {{"9", "Bo", "a@x"}, {"7", "Ann"}}) == "-1");

  const std::vector<Person> named{{"1", "Ann Lee"}, {"2", "Bo Ek"}, {"3", "Cy Do"}};
  CHECK(numbers(named, {{"1", "Lee, Ann B."}, {"002", "Bo Ek"}, {"4", "Ann Lee"}}) == "12-");
  CHECK_THROWS_AS(numbers(named, {{"3", "Di Do"}}), Error);
  CHECK(numbers(named, {{"3", "Di Do"}}, {"3"}) == "3");
  CHECK(numbers(named, {{"31", "Ek, Bo"}, {"32", "Do, Cy"}, {"33", "Di Fox"}}) == "23-");
  CHECK(numbers(named, {{"1", "Ann Lee"}, {"8", "Bo Ek"}, {"9", "Cy Do"}}) == "1--");
  const std::vector<Person> registered{{"815", "Ann Lee", "a@x"}, {"be1", "Bo Ek"}};
  CHECK(numbers(registered, {{"815", "Ann Kim"}, {"BE1", "Bo Ek"}}) == "12");
  CHECK_THROWS_AS(numbers(registered, {{"815", "Bea Lee", "b@x"}}), Error);
  CHECK_THROWS_AS(numbers(named, {{"1", "Ann Lee"}, {"2", "Cy Do"}}), Error);
  CHECK_THROWS_AS(numbers(named, {{"3", "Di Fox"}, {"4", "Do, Cy"}}), Error);
  const std::vector<Person> twins{{"1", "Ann Lee", "a@x"}, {"2", "Ann Lee", "b@x"}};
  CHECK(numbers(twins, {{"1", "Ann Lee", "lee@x"}, {"2", "Wang Fang", "B@x"}}) == "12");
  CHECK_THROWS_AS(numbers(twins, {{"1", "Ann Lee", "b@x"}}), Error);
  CHECK_THROWS_AS(numbers(twins, {{"2", "Di Fox", "d@x"}}), Error);

  CHECK(updated({"007", "Ann Lee", "a@x"}, {"7", "7"}) == Person{"007", "Ann Lee", "a@x"});
  CHECK(updated({"7", "Ann Lee"}, {"a@x", "Ann Lee", "a@x"}) == Person{"7", "Ann Lee", "a@x"});
  CHECK(updated({"Ann Lee", "Ann Lee"}, {"a@x", "Ann Lee", "a@x"}).id == "a@x");
}

TEST_CASE("a version is judged unasked only if that could bring more points, or earlier ones") {
  const auto in_doubt = [](const std::vector<Outcome>& outcomes, std::int64_t counted,
                           bool has_gpu) {
    std::vector<Version> versions;
    for (const Outcome& outcome : outcomes) {
      const std::int64_t number = std::ssize(versions) + 1;
      versions.push_back({.number = number, .arrived = number, .outcome = outcome});
    }
    std::string all;
    for (const Version& version :
         versions_in_doubt(versions, counted, {"cases now", 10, has_gpu})) {
      all += std::to_string(version.number);
    }
    return all;
  };
  const auto judged = [](int points, int pending = 0, const char* under = "cases now") {
    return Outcome{.state = VersionState::correct,
                   .points = points,
                   .pending_points = pending,
                   .judged_under = under};
  };
  const auto waiting = [](int points) {
    return Outcome{.state = VersionState::handed_in, .pending_points = points};
  };
  CHECK(in_doubt({waiting(4), waiting(6), judged(6), waiting(6), waiting(7)}, 5, true) == "52");
  CHECK(in_doubt({judged(2, 0, "cases then"), judged(10), judged(4, 0, "")}, 2, true) == "1");
  CHECK(in_doubt({judged(2, 8), judged(6)}, 1, true) == "1");
  CHECK(in_doubt({judged(2, 8), judged(6)}, 1, false).empty());
  CHECK(in_doubt({{.state = VersionState::wrong, .judged_under = "others now"},
                  {.state = VersionState::wrong, .judged_under = "cases then"}},
                 2, true) == "1");
}

TEST_CASE("measuring a text again takes no points away, unless it is wrong or the marks changed") {
  const test::ScratchFolder scratch;
  Database database(scratch.path());
  const std::int64_t ann = add_account(database, {"7", "Ann"}).number;
  const auto judge = [&](const std::string& text, Verdict verdict, int points, const char* under) {
    Result result;
    result.verdict = verdict;
    result.points = points;
    store_verdict(database, save_version(database, ann, "lab1/copy", {{"", text}}, 1), result,
                  under);
    return counted_version(database, ann, "lab1/copy").value().outcome.points;
  };
  CHECK(judge("a", Verdict::passed, 10, "then") == 10);
  CHECK(judge("a", Verdict::passed, 6, "then") == 10);
  CHECK(judge("b", Verdict::passed, 4, "then") == 10);
  CHECK(judge("a", Verdict::passed, 6, "now") == 6);
  CHECK(judge("b", Verdict::passed, 4, "now") == 6);
  CHECK(judge("a", Verdict::failed, 0, "now") == 4);
}

TEST_CASE("the version with the most points counts, and pending points count until measured") {
  const test::ScratchFolder scratch;
  Database database(scratch.path());
  const std::int64_t ann = add_account(database, {"7", "Ann"}).number;
  const auto save = [&](const std::string& text, int points, int pending) {
    set_outcome(database, save_version(database, ann, "lab1/copy", {{"", text}}, 1).number,
                {.state = VersionState::correct, .points = points, .pending_points = pending});
    return files_of(database, counted_version(database, ann, "lab1/copy").value().number).at("");
  };
  CHECK(save("a", 4, 0) == "a");
  CHECK(save("b", 0, 0) == "a");
  CHECK(save("c", 0, 10) == "c");
  CHECK(save("c", 2, 0) == "a");
  CHECK(save("d", 10, 0) == "d");
  CHECK(save("e", 0, 10) == "d");
  CHECK(save("f", 10, 0) == "f");
}

TEST_CASE("of equals the last correct version counts, from when it first came") {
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

TEST_CASE("a notebook brings only what has changed in it") {
  const std::string both = "answer q1: a\nanswer q2: b\n";
  CHECK(merged_notebook({"", "", both + "# Mine.\n"}) == both + "# Mine.\n");
  CHECK(merged_notebook({both, both, both + "# Mine.\n"}) == both + "# Mine.\n");
  const std::string other = "answer q2: c\n";
  CHECK(merged_notebook({both, "", other + "answer q3: d\n"}) == both + "answer q3: d\n");
  CHECK(merged_notebook({both, other, other}) == both);
  CHECK(merged_notebook({both, "", "answer q1:\n", "answer q1:\n"}) == both);
  for (const std::string& before : {std::string(), other}) {
    CHECK(merged_notebook({both, before, other, other}) == "answer q1: a\n" + other);
  }
  CHECK(merged_notebook({both, "answer q1: z\n", "answer q1: z\nanswer q3: c\n"}) ==
        both + "answer q3: c\n");
  for (const std::string& damaged :
       {std::string(), std::string("a\0b", 3), std::string("format: 9")}) {
    CHECK(merged_notebook({both, both, damaged}) == both);
  }
}

}  // namespace
}  // namespace labrun::classroom
