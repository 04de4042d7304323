// Runs the real binary on a copy of the tiny course.
#pragma once

#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <cstdlib>

#include "framework/tiny_course.h"

namespace labrun::test {

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;

  nlohmann::json json() const { return nlohmann::json::parse(output); }
};

// Runs labrun in an empty folder beside the course.
struct Student : TinyCourse {
  std::filesystem::path folder = scratch.path() / "here";

  Outcome run(const std::string& words) const {
    std::filesystem::create_directories(folder);
    const std::string command = "cd '" + folder.string() +
                                "' && COLUMNS=80 LABRUN_COURSE=../course '" LABRUN_PROGRAM "' " +
                                words + " </dev/null >../output 2>../errors";
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), read_file(scratch.path() / "output"),
            read_file(scratch.path() / "errors")};
  }

  Outcome check(const std::string& words) const { return run("check --backend sim " + words); }
  int points() const { return run("score --json").json().at("points"); }
};

}  // namespace labrun::test
