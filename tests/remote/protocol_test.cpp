#include <cstdlib>
#include <random>

#include "execute/compiled_reference.h"
#include "framework/catch.h"
#include "framework/tiny_course.h"
#include "remote/http_side.h"
#include "remote/joining.h"
#include "remote/standards.h"

namespace labrun::remote {
namespace {

const std::filesystem::path fixtures = LABRUN_SOURCE_DIR "/tests/remote/fixtures";

std::string mismatch_between(const test::TinyCourse& near, const test::TinyCourse& far) {
  const Course mine = load_course(near.root);
  const Course theirs = load_course(far.root);
  return mismatch_of(request_for(Ask::check, mine, &mine.exercise("copy")), theirs,
                     standards_of(theirs));
}

TEST_CASE("a request in format 1 is read whole") {
  const Request request = request_in(read_file(fixtures / "request-1.json"));
  CHECK(request.ask == Ask::check);
  CHECK(request.sources == SourceTexts{{"", "// \xe9\n"}, {"mine.cuh", ""}});
  CHECK(request.seed == 7U);
  CHECK(request.sizes == "n=5");
  CHECK(request.notebook == "a");
  CHECK(request.own_verdict.value().verdict == Verdict::partial);
}

TEST_CASE("any bytes of a file arrive as they were sent") {
  std::mt19937 chance(1);  // NOLINT(bugprone-random-generator-seed)
  for (std::size_t size = 0; size < 70; ++size) {
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(chance()); });
    const Request request =
        request_in(line_of(Request{.sources = {{"", bytes}}, .notebook = bytes}));
    CHECK(request.sources.at("") == bytes);
    CHECK(request.notebook == bytes);
  }
}

TEST_CASE("what is no request is refused") {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  for (const std::string& line :
       {std::string(), std::string("[]"), std::string(R"({"format":1})"),
        std::string(R"({"format":2,"ask":"check","version":"9","course":""})"),
        std::string(R"({"format":1,"ask":"run","version":"","course":""})"),
        std::string(R"({"format":1,"ask":"check","version":"","course":"","sources":{"":"*"}})"),
        R"({"format":1,"x":)" + deep + R"(,"y":1,"z":2})"}) {
    CHECK_THROWS_AS(request_in(line), Error);
  }
}

TEST_CASE("replies are found among a login's chatter, however the bytes are cut") {
  const std::string stream = "Welcome!\r\n{\"motd\": 1}\n" + line_of(Reply{"compiling"}) +
                             line_of(Reply()) + line_of(Reply{.answer = Answer{.remark = "done"}});
  for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
    std::vector<std::string> steps;
    ReplyReader reader([&](const std::string& step) { steps.push_back(step); });
    const std::size_t first = reader.take(stream.substr(0, cut));
    CHECK(first + reader.take(stream.substr(cut)) == 3);
    CHECK(steps == std::vector<std::string>{"compiling"});
    CHECK(reader.answer.value().remark == "done");
  }
  CHECK(!reply_in(R"({"format":2})").value().answer.value().refusal.empty());
}

TEST_CASE("two courses agree unless what an exercise asks for differs") {
  const test::TinyCourse near;
  const test::TinyCourse far;
  SECTION("pass marks are the far side's own") {
    far.edit("course.yaml", "H100: 60", "H100: 70");
    CHECK(mismatch_between(near, far).empty());
  }
  SECTION("the student edition's reference is compiled") {
    write_file(near.root / "graders/copy.compiled",
               compile_reference(load_grader(near.root / "graders/copy.yaml")));
    near.edit("graders/copy.yaml", "baseline:", "reference: copy.compiled\nbaseline:");
    CHECK(mismatch_between(near, far).empty());
  }
  SECTION("a case, a rung or a reference differs") {
    using Edit = std::array<std::string, 3>;
    const auto [file, before, after] =
        GENERATE(Edit{"graders/copy.yaml", "n: 300", "n: 301"}, Edit{"course.yaml", "1.1", "1.2"},
                 Edit{"graders/copy.cu", "in[i]", "-in[i]"});
    far.edit(file, before, after);
    CHECK(mismatch_between(near, far).find("lab1/copy") != std::string::npos);
  }
  SECTION("the version differs") {
    const Course course = load_course(far.root);
    CHECK(mismatch_of({.version = "0.0.1", .course = course.title}, course, {}).find("0.0.1") !=
          std::string::npos);
  }
}

TEST_CASE("a far side takes only a file and the headers beside it") {
  require_sources({{"", "x"}, {"tile.cuh", "y"}});
  CHECK_THROWS_AS(require_sources({{"tile.cuh", "y"}}), Error);
  CHECK_THROWS_AS(require_sources({{"", "x"}, {"../tile.cuh", "y"}}), Error);
  CHECK_THROWS_AS(require_sources({{"", "x"}, {"notes.txt", "y"}}), Error);
  CHECK_THROWS_AS(require_sources({{"", std::string(max_source_bytes + 1, ' ')}}), Error);
}

TEST_CASE("a link is read as people paste it") {
  for (const char* typed : {"https://gpu.example.edu/cuda/?token=ab12",
                            " <HTTPS://GPU.example.edu/cuda?token=ab12>\r\n",
                            "https://gpu.example.edu/cuda/?token=ab12#exercise/lab1/copy",
                            "https://gpu.example.edu/cuda/?token=ab12."}) {
    CHECK(address_in(typed).link == "https://gpu.example.edu/cuda/?token=ab12");
  }
  CHECK(address_in("ssh://ada@gpu2").command == "ssh ada@gpu2 'labrun'");
  CHECK(address_in("ssh://gpu2:2222/~/bin/labrun").command == "ssh -p 2222 gpu2 '~/bin/labrun'");
  for (const char* typed : {"", "gpu2", "https://gpu.example.edu/", "http://a:b/?token=1", "ssh://",
                            "ssh://-oOption=x", "ssh://a;b", "ssh://a/b c", "ssh://a:x"}) {
    CHECK_THROWS_AS(address_in(typed), Error);
  }
}

TEST_CASE("a workspace that joined in format 1 is still joined, for its own user alone") {
  const test::ScratchFolder scratch;
  setenv("XDG_CONFIG_HOME", (scratch.path() / "settings").c_str(), 1);
  const Workspace workspace{scratch.path() / "work"};
  scratch.write("work/.labrun/joined.json", read_file(fixtures / "joined-1.json"));
  CHECK(far_side_of(workspace, std::nullopt) == nullptr);

  scratch.write("settings/labrun/joined/0123456789abcdef0123456789abcdef.json",
                read_file(fixtures / "address-1.json"));
  REQUIRE(far_side_of(workspace, std::nullopt) != nullptr);
  CHECK(far_side_of(workspace, std::nullopt)->is_host());
  CHECK(far_side_of(workspace, Backend::sim) == nullptr);
  CHECK(leave(workspace) == "gpu.example.edu");
  CHECK(far_side_of(workspace, std::nullopt) == nullptr);
}

}  // namespace
}  // namespace labrun::remote
