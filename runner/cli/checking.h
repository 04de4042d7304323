// A file as the subcommands check, compile or run it, with the options that were typed.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"
#include "cli/command_context.h"
#include "compile/compiler.h"
#include "execute/check_request.h"
#include "practice/checker.h"

namespace labrun {

// The one file that a command is about. Reads FILE, --as, --seed and --size.
struct Subject {
  explicit Subject(const Arguments& arguments);

  // Has the simulator present this card, or else the one that the workspace remembers.
  void use_card(const std::optional<std::string>& asked);

  // The case of a stand-alone program. If the file does not compile, shows why and returns nothing.
  std::optional<Case> case_for_program() const;

  const CommandContext context;
  const std::string file;
  const Target target;
  CheckRequest request;
};

// Reads --as, --seed, --size and --photo.
Result check_with_progress(Checker& checker, const std::string& file, const Arguments& arguments);

ExitStatus status_of(const Result& result, bool all_rungs);

// If the file does not compile, this shows why and returns nothing.
std::optional<Compilation> compile_or_show(const CompileRequest& request);

}  // namespace labrun
