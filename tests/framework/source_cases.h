// Reads tests/compile/fixtures/cases, where a line `//// NAME` begins each of many small sources.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.h"

namespace labrun::test {

struct SourceCase {
  std::string name;
  std::string text;
  int marked_line = 0;  // The one that ends in "// here: TEXT".
  std::string marked_text;
};

inline std::vector<SourceCase> source_cases(const std::string& file) {
  const std::string signature = "void solve(const float* a, const float* b, float* c, int n)";
  const std::string given =
      "#include <cassert>\n"
      "__global__ void add(const float* a, const float* b, float* c, int n) {\n"
      "  if (threadIdx.x < n) c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];\n"
      "}\n"
      "#define LAUNCH add<<<1, 128>>>(a, b, c, n)\n";
  const std::string marker = "// here: ";
  std::istringstream lines(read_file(LABRUN_SOURCE_DIR "/tests/compile/fixtures/cases/" + file));
  std::vector<SourceCase> cases;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("//// ")) {
      cases.push_back({line.substr(line.find(' ') + 1), file == "rejected.cu" ? "" : given});
    } else if (!cases.empty()) {
      SourceCase& last = cases.back();
      last.text +=
          (line.starts_with("SOLVE") ? signature + line.substr(line.find(' ')) : line) + "\n";
      if (const std::size_t at = line.find(marker); at != std::string::npos) {
        last.marked_line = static_cast<int>(std::ranges::count(last.text, '\n'));
        last.marked_text = line.substr(at + marker.size());
      }
    }
  }
  for (SourceCase& one : cases) {
    one.text += one.text.find("void solve(") == std::string::npos ? signature + " {}\n" : "";
  }
  return cases;
}

}  // namespace labrun::test
