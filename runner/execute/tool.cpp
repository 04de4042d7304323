#include "execute/tool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "compile/toolkit.h"
#include "support/descriptor.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {

namespace fs = std::filesystem;

namespace {

// Some packages have nvcc without the compilers that it starts, or without CUDA's headers. Any
// other failure is worth showing to the user, so that nvcc counts as complete.
bool is_complete(const fs::path& nvcc) {
  const TemporaryFolder scratch;
  write_file(scratch.folder() / "empty.cu", "");
  const ToolRun trial = scratch.run(nvcc, {"-ptx", "empty.cu"});
  return trial.succeeded || (trial.output.find("cicc") == std::string::npos &&
                             trial.output.find("cuda_runtime.h") == std::string::npos);
}

// For the child of a fork, so it makes only system calls. Returns only if it fails.
void become_tool(char* const* words, const char* folder, const char* log) {
  const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  const int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (input >= 0 && output >= 0 && chdir(folder) == 0 && dup2(input, STDIN_FILENO) >= 0 &&
      dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
    execv(words[0], words);
  }
}

}  // namespace

std::optional<fs::path> find_tool(const std::string& name) {
  std::vector<fs::path> folders;
  const char* const path = std::getenv("PATH");
  std::istringstream entries(path == nullptr ? "" : path);
  for (std::string entry; std::getline(entries, entry, ':');) {
    folders.emplace_back(entry);
  }
  if (const char* const home = std::getenv("CUDA_HOME")) {
    folders.push_back(fs::path(home) / "bin");
  }
  for (const fs::path& headers : toolkit_include_folders()) {
    folders.push_back(headers / "../../../bin");  // From targets/x86_64-linux/include.
    folders.push_back(headers / "../bin");
  }
  for (const fs::path& folder : folders) {
    // A relative entry would make a program of a file in a student's folder.
    std::error_code ignored;
    if (fs::path tool = folder / name; tool.is_absolute() && fs::is_regular_file(tool, ignored) &&
                                       access(tool.c_str(), X_OK) == 0 &&
                                       (name != "nvcc" || is_complete(tool))) {
      return tool;
    }
  }
  return std::nullopt;
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = (fs::absolute(parent) / "labrun-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw Error(fmt::format("cannot make the folder {}: {}", name, std::strerror(errno)));
  }
  folder_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

ToolRun TemporaryFolder::run(const fs::path& tool, std::vector<std::string> words,
                             const fs::path& elsewhere) const {
  words.insert(words.begin(), tool.string());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) {
    pointers[index] = words[index].data();
  }
  const fs::path log = folder_ / "output";
  // posix_spawn cannot change the folder before glibc 2.29. The pipe brings back why exec failed.
  std::array<int, 2> ends{-1, -1};
  const pid_t process = pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0 ? fork() : -1;
  const Descriptor reader(ends[0]);
  const Descriptor writer(ends[1]);
  if (process == 0) {
    become_tool(pointers.data(), (elsewhere.empty() ? folder_ : elsewhere).c_str(), log.c_str());
    _exit(write(writer.number(), &errno, sizeof errno) > 0 ? 1 : 2);
  }
  int failure = errno;
  int status = 0;
  while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  if (process < 0 || read(reader.number(), &failure, sizeof failure) > 0) {
    throw Error(fmt::format("cannot start {}: {}", tool.string(), std::strerror(failure)));
  }
  return {status == 0, read_file(log)};
}

}  // namespace labrun
