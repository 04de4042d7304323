// Whole submissions through the real program and the real course. A sample lies at
// fixtures/<exercise id>/<name>.cu, and its first line says what to expect:
//   // expect: correct [rungs=N]   correct, with exactly N rungs not failed
//   // expect: KIND[|KIND...]      failed, with an error of one of these kinds
//   // expect: no_points           judged, with no point earned or pending
//   // expect: no_gain gpu         failed, or timed no faster than its baseline
// If a line ends in "// here: TEXT", that error is on that line and says TEXT.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <set>
#include <sstream>

#include "framework/catch.h"
#include "framework/scratch_folder.h"
#include "support/files.h"

namespace labrun::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const fs::path fixtures = fs::path(LABRUN_SOURCE_DIR) / "tests/samples/fixtures";

json check(const fs::path& sample, const std::string& backend, const std::string& exercise = "") {
  const ScratchFolder folder;
  const std::string command = fmt::format(
      "cd '{}' && '{}' check '{}' --as '{}' --backend {} --course '{}' --json >result.json",
      folder.path().string(), LABRUN_PROGRAM, sample.string(),
      exercise.empty() ? sample.parent_path().lexically_relative(fixtures).string() : exercise,
      backend, LABRUN_SOURCE_DIR);
  REQUIRE(std::system(command.c_str()) != -1);
  return json::parse(read_file(folder.path() / "result.json")).at("results").at(0);
}

void check_marked_line(const std::string& text, const json& error) {
  const std::string marker = "// here: ";
  const std::size_t at = text.find(marker);
  if (at != std::string::npos) {
    CHECK(error.at("line") ==
          1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(at), '\n'));
    const std::size_t start = at + marker.size();
    CHECK_THAT(error.at("message").get<std::string>(),
               says(text.substr(start, text.find('\n', start) - start)));
  }
}

void check_sample(const fs::path& sample, const std::string& backend) {
  const std::string text = read_file(sample);
  std::istringstream words(text.substr(0, text.find('\n')));
  std::string expected;
  std::string option;
  words >> expected >> expected >> expected >> option;
  if (option == "gpu" && backend != "gpu") {
    return;
  }
  const json result = check(sample, backend);
  INFO(sample << '\n' << result.dump(1));
  const std::string verdict = result.at("verdict");
  const json& rungs = result.at("rungs");
  if (expected == "no_gain") {
    CHECK((verdict == "failed" || result.at("speed").at("percent") <= 105));
  } else if (expected == "no_points") {
    CHECK(verdict == "partial");
    CHECK(result.at("points") == 0);
    CHECK(result.at("pending_points") == 0);
  } else if (expected == "correct") {
    CHECK((verdict == "passed" || verdict == "partial"));
    const auto reached = std::count_if(
        rungs.begin(), rungs.end(), [](const json& rung) { return rung.at("state") != "failed"; });
    CHECK((option.empty() || option == fmt::format("rungs={}", reached)));
  } else {
    CHECK(verdict == "failed");
    const json& findings = result.at("findings");
    const auto error = std::find_if(findings.begin(), findings.end(), [&](const json& finding) {
      return fmt::format("|{}|", expected)
                 .find(fmt::format("|{}|", finding.at("kind").get<std::string>())) !=
             std::string::npos;
    });
    CHECK(error != findings.end());
    if (error != findings.end()) {
      check_marked_line(text, *error);
    }
  }
}

void check_all(const std::string& backend) {
  std::set<fs::path> samples;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fixtures)) {
    if (entry.is_regular_file()) {
      samples.insert(entry.path());
    }
  }
  REQUIRE(samples.size() > 30);
  for (const fs::path& sample : samples) {
    check_sample(sample, backend);
  }
}

TEST_CASE("every sample gets its verdict on the simulator") {
  check_all("sim");
}

// Each entry of planted_faults.json replaces some text in a solution, or in the header beside it.
TEST_CASE("each fault that is planted in a solution gets its line and its cause") {
  const fs::path solutions = fs::path(LABRUN_SOURCE_DIR) / "solutions";
  for (const json& fault : json::parse(read_file(fixtures.parent_path() / "planted_faults.json"))) {
    const std::string exercise = fault.at("exercise");
    const fs::path solution = solutions / (exercise + ".cu");
    const ScratchFolder folder;
    for (const fs::path& file : fs::directory_iterator(solution.parent_path())) {
      if (file != solution && file.extension() != ".cuh") {
        continue;
      }
      std::string text = read_file(file);
      if (const std::string old = fault.at("replace");
          file.filename() == fault.at("file").get<std::string>()) {
        text.replace(text.find(old), old.size(), fault.at("with").get<std::string>());
      }
      write_file(folder.path() / file.filename(), text);
    }
    const fs::path sample = folder.path() / solution.filename();
    const json result = check(sample, "sim", exercise);
    INFO(fault.at("fault") << '\n' << result.dump(1));
    const json& findings = result.at("findings");
    const auto error = std::find_if(findings.begin(), findings.end(), [](const json& each) {
      return each.at("severity") == "error";
    });
    REQUIRE(error != findings.end());
    CHECK_THAT(fault.at("kind").get<std::string>(), says(error->at("kind").get<std::string>()));
    CHECK_THAT(error->at("message").get<std::string>(), says(fault.value("says", "")));
    if (!fault.contains("line")) {
      continue;  // It shows only in a case that is too large to trace.
    }
    CHECK(fault.contains("says"));
    std::istringstream lines(read_file(sample));
    std::string line;
    for (int number = error->at("line"); number > 0; --number) {
      std::getline(lines, line);
    }
    CHECK_THAT(line, says(fault.at("line").get<std::string>()));
  }
}

TEST_CASE("every sample gets its verdict on a GPU", "[gpu]") {
  if (check(fixtures / "lab2/vector_add/textbook.cu", "auto").at("backend") != "gpu") {
    skip("there is no usable GPU");
    return;
  }
  check_all("gpu");
}

}  // namespace
}  // namespace labrun::test
