// Whole runs of `grade` on the tiny course, within this process.
#pragma once

#include <map>
#include <string>

#include "classroom.h"
#include "grading/grading_run.h"

namespace labrun::test {

// On the simulator the solution earns 3 of 7, the starter 1, and the wrong file 0.
struct Grading : Classroom {
  std::string right = read_file(root / "solutions/lab1/copy.cu");
  std::string starter = read_file(root / "labs/lab1/copy.cu");
  std::string wrong = "void solve(const float*, float*, int) {}";
  grading::GradingFolder out{scratch.path() / "out"};

  std::filesystem::path zip(const std::string& name, const Files& files,
                            std::int64_t modified = 0) const;
  void adjust(const std::string& yaml) const { write_file(out.adjustments(), yaml); }

  // Fills in the download, the folder and the back end. Returns the text of attention.txt.
  std::string grade(const std::filesystem::path& download, grading::Request request = {}) const;

  // The cells of one column of a table in `out`, by those of its column `key`.
  std::map<std::string, std::string> cells(const std::string& table, const std::string& key,
                                           const std::string& column) const;

  // "ada=3 bo=", from grades.csv.
  std::string totals() const;
};

// By path.
Files files_in(const std::filesystem::path& zip);

// As Windows saves "Unicode". Each byte of the text is one character.
std::string as_utf16(const std::string& text);

}  // namespace labrun::test
