// Builds files with the real nvcc, and checks that labrun agrees on which of them compile. nvcc
// takes over a second a file, so the usual run tries a few. For all:
//   compile_tests 'nvcc agrees on every file of the project'
//   LABRUN_CUDA_FILES=FOLDER compile_tests 'nvcc agrees on a folder of other files'
#include <fmt/core.h>

#include <cstdlib>
#include <set>

#include "compile/compiler.h"
#include "framework/catch.h"
#include "framework/scratch_folder.h"
#include "framework/source_cases.h"
#include "support/error.h"

namespace labrun::test {
namespace {

namespace fs = std::filesystem;

bool has_nvcc() {
  const bool found = std::system("nvcc --version >/dev/null 2>&1") == 0;
  if (!found) {
    skip("nvcc is not on the PATH");
  }
  return found;
}

// It links, since that is where `blockDim` in host code fails. Whatever else is undefined then must
// be a C function, which some library has.
bool nvcc_builds(const fs::path& file) {
  const ScratchFolder folder;
  return std::system(
             fmt::format("cd '{}' && nvcc -std=c++17 --extended-lambda --expt-relaxed-constexpr "
                         "-gencode arch=compute_90a,code=sm_90a -w -c "
                         "'{}' -o file.o >/dev/null 2>&1 && ! nm -uC file.o | grep -v "
                         "'std::\\|operator\\|__cxxabi' | grep -q '__device_builtin\\|('",
                         folder.path().string(), file.string())
                 .c_str()) == 0;
}

enum class Outcome { compiles, rejected, not_judged };

Outcome outcome_of(const fs::path& file, std::string& reason) {
  try {
    for (const Build build : {Build::checked, Build::optimised}) {
      if (const Compilation compiled = compile({read_source(file), build}); !compiled.ok()) {
        reason =
            fmt::format("{}: {}", compiled.findings[0].where.line, compiled.findings[0].message);
        return Outcome::rejected;
      }
    }
    return Outcome::compiles;
  } catch (const Unsupported& limit) {
    reason = limit.what();
    return Outcome::not_judged;
  }
}

void check_cases(std::size_t one_in) {
  const ScratchFolder folder;
  for (const std::string file : {"rejected.cu", "accepted.cu", "unjudged.cu"}) {
    const std::vector<SourceCase> cases = source_cases(file);
    for (std::size_t index = 0; index < cases.size(); index += one_in) {
      INFO(file << ": " << cases[index].name);
      CHECK(nvcc_builds(folder.write("case.cu", cases[index].text)) == (file != "rejected.cu"));
    }
  }
}

void check_agreement(const fs::path& file) {
  std::string reason;
  const Outcome outcome = outcome_of(file, reason);
  INFO(file << '\n' << reason);
  CHECK(outcome == (nvcc_builds(file) ? Outcome::compiles : Outcome::rejected));
}

std::set<fs::path> cuda_files_in(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".cu") {
      files.insert(fs::absolute(entry.path()));
    }
  }
  return files;
}

TEST_CASE("nvcc agrees on some files of each kind") {
  if (!has_nvcc()) {
    return;
  }
  check_cases(6);
  for (const char* file : {"labs/lab3/transpose.cu", "solutions/lab3/transpose.cu",
                           "tests/samples/fixtures/lab2/vector_add/block_dim_in_solve.cu",
                           "tests/samples/fixtures/lab2/vector_add/brace_in_ifdef.cu"}) {
    check_agreement(fs::path(LABRUN_SOURCE_DIR) / file);
  }
}

TEST_CASE("nvcc agrees on every case", "[.]") {
  if (has_nvcc()) {
    check_cases(1);
  }
}

TEST_CASE("nvcc agrees on every file of the project", "[.]") {
  if (!has_nvcc()) {
    return;
  }
  for (const char* folder :
       {"tests/samples/fixtures", "tests/compile/fixtures/tutorials", "labs", "solutions"}) {
    for (const fs::path& file : cuda_files_in(fs::path(LABRUN_SOURCE_DIR) / folder)) {
      // These prefetch to a device's number, which labrun takes and nvcc does only up to CUDA 12.
      if (file.stem() != "prefetch_by_device_number" && file.stem() != "prefetch_counts_elements") {
        check_agreement(file);
      }
    }
  }
}

TEST_CASE("nvcc agrees on a folder of other files", "[.]") {
  const char* folder = std::getenv("LABRUN_CUDA_FILES");
  REQUIRE(folder != nullptr);
  if (has_nvcc()) {
    for (const fs::path& file : cuda_files_in(folder)) {
      check_agreement(file);
    }
  }
}

}  // namespace
}  // namespace labrun::test
