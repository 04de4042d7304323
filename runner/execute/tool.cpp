#include "execute/tool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "compile/toolkit.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {

namespace fs = std::filesystem;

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
                                       access(tool.c_str(), X_OK) == 0) {
      return tool;
    }
  }
  return std::nullopt;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (fs::absolute(fs::temp_directory_path()) / "labrun-XXXXXX").string();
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
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, (elsewhere.empty() ? folder_ : elsewhere).c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t process = 0;
  const int failure =
      posix_spawn(&process, tool.c_str(), &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error(fmt::format("cannot start {}: {}", tool.string(), std::strerror(failure)));
  }
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return {status == 0, read_file(log)};
}

}  // namespace labrun
