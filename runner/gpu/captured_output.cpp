#include "gpu/captured_output.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.h"

namespace labrun::gpu {
namespace {

[[noreturn]] void fail() {
  throw Error("cannot capture what kernels print: {}", std::strerror(errno));
}

}  // namespace

CapturedOutput::CapturedOutput(std::FILE* stream)
    : stream_(stream), original_(dup(fileno(stream))) {
  const int memory = memfd_create("printed", 0);
  if (original_ < 0 || memory < 0) {
    fail();
  }
  std::fflush(stream_);
  dup2(memory, fileno(stream_));
  close(memory);
}

CapturedOutput::~CapturedOutput() {
  std::fflush(stream_);
  dup2(original_, fileno(stream_));
  close(original_);
}

std::string CapturedOutput::take(std::size_t most_bytes) {
  std::fflush(stream_);
  const int memory = fileno(stream_);
  if (lseek(memory, 0, SEEK_CUR) == 0) {
    return "";
  }
  std::string text(most_bytes, '\0');
  const ssize_t count = pread(memory, text.data(), text.size(), 0);
  if (count < 0 || ftruncate(memory, 0) != 0 || lseek(memory, 0, SEEK_SET) != 0) {
    fail();
  }
  text.resize(static_cast<std::size_t>(count));
  return text;
}

}  // namespace labrun::gpu
