#include "support/temporary_folder.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/descriptor.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {

namespace {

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

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = (fs::absolute(parent) / "labrun-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make the folder {}: {}", name, std::strerror(errno));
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
    throw Error("cannot start {}: {}", tool.string(), std::strerror(failure));
  }
  return {status == 0, read_file(log)};
}

}  // namespace labrun
