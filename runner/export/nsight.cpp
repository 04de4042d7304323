#include "export/nsight.h"

#include <fmt/core.h>

#include "execute/tool.h"
#include "export/standalone.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {
namespace {

constexpr std::string_view meanwhile = "`labrun profile` without --ncu works on any machine.";

std::filesystem::path require_tool(const std::string& name, std::string_view description) {
  const std::optional<std::filesystem::path> tool = find_tool(name);
  if (!tool) {
    throw Error(
        "--ncu needs {}, {}, and no complete one is on the PATH. It comes with the "
        "CUDA toolkit. {}",
        name, description, meanwhile);
  }
  return *tool;
}

// The end of a long log is where a tool says why it stopped.
std::string_view ending_of(std::string_view output) {
  constexpr std::size_t most = 1500;
  return output.substr(output.size() > most ? output.size() - most : 0);
}

std::vector<std::string> ncu_words() {
  // The card's clocks are left alone, since it may be shared.
  std::vector<std::string> words{"--clock-control", "none", "--profile-from-start=off",
                                 "--launch-count=8"};
  for (const std::string section :
       {"SpeedOfLight", "MemoryWorkloadAnalysis", "SourceCounters", "LaunchStats", "Occupancy"}) {
    words.push_back("--section=" + section);
  }
  words.insert(words.end(), {"./program", "--no-timing"});
  return words;
}

}  // namespace

std::string profile_with_ncu(const std::string& program, const Tour& card,
                             const std::function<void(const std::string&)>& progress) {
  if (!card.no_gpu.empty()) {
    throw Error("--ncu reads the counters of a real GPU, and there is none: {}. {}", card.no_gpu,
                meanwhile);
  }
  const std::filesystem::path nvcc = require_tool("nvcc", "CUDA's compiler");
  const std::filesystem::path ncu = require_tool("ncu", "Nsight Compute");
  const TemporaryFolder bench;
  write_file(bench.folder() / "program.cu", program);

  progress("building with nvcc");
  const int architecture = card.device.architecture();
  std::vector<std::string> words = nvcc_options();
  // The suffix allows the instructions that only this generation has.
  words.insert(words.end(), {fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}",
                                         architecture, architecture >= 90 ? "a" : ""),
                             "-w", "program.cu", "-o", "program"});
  if (const ToolRun build = bench.run(nvcc, words); !build.succeeded) {
    throw Error(
        "nvcc cannot build this file; `labrun export` writes the program that it was given. It "
        "says: {}",
        ending_of(build.output));
  }

  progress("running Nsight Compute");
  const ToolRun run = bench.run(ncu, ncu_words());
  const auto says = [&run](std::string_view part) {
    return run.output.find(part) != std::string::npos;
  };
  if (says("ERR_NVGPUCTRPERM")) {
    throw Error(
        "the driver lets only administrators read this GPU's counters. Ask whoever "
        "runs the machine "
        "to allow it, as https://developer.nvidia.com/ERR_NVGPUCTRPERM describes. {}",
        meanwhile);
  }
  // A wrong answer fails the program too, and is profiled all the same.
  if (!run.succeeded && !says("Section:")) {
    throw Error(
        "Nsight Compute measured nothing. If `labrun check` passes this file, the cause is the "
        "machine. It says: {}",
        ending_of(run.output));
  }
  return run.output;
}

}  // namespace labrun
