// A CommandSide: a labrun that a shell command starts somewhere, such as `ssh gpu2 labrun`, and
// that is asked over the command's standard streams.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "remote/far_side.h"

namespace labrun::remote {

class CommandSide : public FarSide {
 public:
  // The shell gets `command`, then " worker", and then `options`. It runs from the first request
  // on, and anew if it has ended.
  CommandSide(std::string name, const std::string& command, const std::string& options);
  ~CommandSide() override;

  Answer ask(const Request& request, const StepReport& report) override;

 private:
  class Process;

  std::string command_line_;
  std::mutex turn_;
  std::unique_ptr<Process> process_;
};

}  // namespace labrun::remote
