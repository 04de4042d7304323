// Notebooks as students save them, questions and their keys, and the bookmark.
#include "workspace/notebook.h"

#include "course/questions.h"
#include "course/typed_values.h"
#include "framework/catch.h"
#include "framework/tiny_course.h"
#include "support/lines.h"
#include "workspace/credit.h"
#include "workspace/workspace.h"

using namespace labrun;
using test::says;

namespace {

std::string fixture(const std::string& name) {
  return read_file(LABRUN_SOURCE_DIR "/tests/course/fixtures/" + name);
}

const Exercise copying{.lab = "lab1", .name = "copy"};

}  // namespace

TEST_CASE("a notebook reads the same however it was saved") {
  const std::string clean = fixture("notebook-1.txt");
  for (const std::string& text :
       {clean, "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "\n", " \n\n"), replaced(clean, "answer warps:", "Answer\tWARPS\u00a0:")}) {
    const Notebook notebook(text, "notebook.txt");
    CHECK(notebook.mistakes().empty());
    CHECK(notebook.value(EntryKind::answer, "warps") == "4");
    CHECK(notebook.prediction(copying) == 62.5);
    CHECK(notebook.regime(copying, "n=1024") == Regime::overhead);
    CHECK(notebook.value(EntryKind::hypothesis, "copy") ==
          "Stores are strided: 32 sectors a warp. Swapping the indices should mend it.");
  }
}

TEST_CASE("writing one entry leaves every other line alone") {
  const std::string text = "# Mine.\nnonsense\nhypothesis copy: a\n  b\nanswer warps: 4\n";
  const Notebook notebook(text, "notebook.txt");
  CHECK(notebook.text_with(EntryKind::hypothesis, "copy", "c\nanswer x: 1") ==
        "# Mine.\nnonsense\nhypothesis copy: c answer x: 1\nanswer warps: 4\n");
  CHECK(notebook.text_with(EntryKind::answer, "lanes", "32") == text + "answer lanes: 32\n");
  CHECK_THROWS_WITH(Notebook("format: 2\n", "n.txt").text_with(EntryKind::answer, "a", "1"),
                    says("n.txt:1: this labrun reads format 1 only"));
}

TEST_CASE("a notebook is read in UTF-16 of either order, and with its format as people type it") {
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char byte : std::string("format: 1.0\r\nhypothesis copy: caf\xe9")) {
    little += {byte, '\0'};
    big += {'\0', byte};
  }
  for (const std::string& saved : {little, big}) {
    CHECK(Notebook(saved, "n.txt").value(EntryKind::hypothesis, "copy") == "café");
  }
  CHECK_FALSE(Notebook("format: 1.5", "n.txt").mistakes().empty());
}

TEST_CASE("a number is read as typed, unless a comma makes it ambiguous") {
  CHECK(read_number(" 2^10 ") == 1024);
  CHECK(read_number("2 × n", {{"n", 8}}) == 16);
  CHECK_THROWS_WITH(read_number("1,024"), says("thousands or decimals"));
  CHECK_THROWS_WITH(read_number("4 warps"), says("no unit"));
  CHECK_THROWS_WITH(read_number("1 / 0"), says("not a number"));
}

TEST_CASE_METHOD(test::TinyCourse,
                 "credit counts right answers, and names the lines it cannot use") {
  write_file(root / "labs/lab1/questions.yaml",
             "format: 1\nquestions: [{id: ridge, ask: Where}, {id: order, ask: Which, choices: "
             "[Up, Any]}]\n");
  const Course course = load_course(root);
  const auto credit = [&](const std::string& text) {
    return credit_of(course, course.labs.front(), Notebook(text, "n.txt"));
  };
  CHECK(credit("answer ridge: 290").unmarked == 1);

  write_file(root / "solutions/lab1/answers.yaml",
             "format: 1\nanswers: [{id: ridge, answer: 295, within: 0.05, explanation: x},\n"
             "  {id: order, answer: b, explanation: y}]\n");
  CHECK(credit("answer ridge: 290\nanswer order: (B)").right == 2);
  CHECK(credit("answer ridge: 270\nanswer order: any").right == 1);
  CHECK(credit("prediction copy: 1").predictions_made == 1);
  CHECK(credit("prediction copy:").predictions_made == 0);
  CHECK(credit("answer rigde: 295").mistakes ==
        std::vector<std::string>{
            "n.txt:1: this lab does not ask about 'rigde'. Did you mean 'ridge'?"});
}

TEST_CASE("a bookmark of format 1 is read, and a damaged one is forgotten") {
  const test::ScratchFolder scratch;
  const Workspace workspace{scratch.path()};
  write_file(workspace.bookmark_file(), fixture("bookmark-1.json"));
  CHECK(read_bookmark(workspace).hints.at("lab1/copy") == 2);
  write_file(workspace.bookmark_file(), "{\"format\": 1, \"exer");
  CHECK(read_bookmark(workspace).exercise.empty());
}
