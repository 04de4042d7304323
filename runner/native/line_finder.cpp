#include "native/line_finder.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "support/child.h"
#include "support/error.h"

namespace labrun::native {

LineFinder::LineFinder(const Toolchain& tools, std::filesystem::path library, SourceFiles& files)
    : library_(std::move(library)), files_(files) {
  std::array<int, 2> asked{};
  std::array<int, 2> told{};
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  pid_t process = 0;
  // It inherits this, and so is still there to say where a Ctrl-C has stopped the program.
  const auto before = std::signal(SIGINT, SIG_IGN);
  if (pipe2(asked.data(), O_CLOEXEC) != 0 || pipe2(told.data(), O_CLOEXEC) != 0 ||
      spawn(process, tools.addr2line.c_str(), {"addr2line", "-a", "-i", "-e", library_},
            {asked[0], told[1], nowhere.number()}) != 0) {
    throw Error("cannot start {}.", tools.addr2line.string());
  }
  std::signal(SIGINT, before);
  close(asked[0]);
  close(told[1]);
  questions_ = fdopen(asked[1], "w");
  answers_ = fdopen(told[0], "r");
}

// addr2line repeats an address, and then gives "PATH:LINE" for it and for each call that it was
// inlined into. So address 0 is asked about next, to see where that list ends.
std::optional<SourceLine> LineFinder::look_up(std::uintptr_t instruction) {
  Dl_info place{};
  if (dladdr(reinterpret_cast<void*>(instruction), &place) == 0 || library_ != place.dli_fname) {
    return std::nullopt;
  }
  fmt::print(questions_, "{:x}\n0\n",
             instruction - reinterpret_cast<std::uintptr_t>(place.dli_fbase));
  std::fflush(questions_);
  std::optional<SourceLine> innermost;
  std::array<char, PATH_MAX + 64> text{};
  while (std::fgets(text.data(), text.size(), answers_) != nullptr) {
    const std::string answer = text.data();
    if (answer == "0x0000000000000000\n") {
      break;
    }
    const std::size_t colon = answer.rfind(':');
    const int line = colon == std::string::npos ? 0 : std::atoi(&answer[colon + 1]);
    if (const auto name =
            line > 0 && !innermost ? files_.name_of(answer.substr(0, colon)) : std::nullopt) {
      innermost = {.line = line, .file = *name};
    }
  }
  return innermost;
}

SourceLine LineFinder::where(const std::function<bool(std::uintptr_t)>& is_kernel) {
  SourceLine found;
  std::function visit = [&](_Unwind_Context* frame) {
    // A frame's address is that after its call, unless a signal has stopped it.
    int was_stopped = 0;
    std::uintptr_t instruction = _Unwind_GetIPInfo(frame, &was_stopped);
    instruction -= was_stopped != 0 ? 0 : 1;
    const auto [entry, is_new] = known_.try_emplace(instruction);
    if (is_new && !is_kernel(_Unwind_GetRegionStart(frame))) {
      entry->second = look_up(instruction);
    }
    found = entry->second.value_or(SourceLine());
    return entry->second ? _URC_NORMAL_STOP : _URC_NO_REASON;
  };
  _Unwind_Backtrace([](_Unwind_Context* frame,
                       void* each) { return (*static_cast<decltype(visit)*>(each))(frame); },
                    &visit);
  return found;
}

}  // namespace labrun::native
