// One line on a terminal's standard error that says what is being done, and is gone afterwards.
#pragma once

#include <string>
#include <string_view>

#include "report/terminal.h"

namespace labrun {

class Progress {
 public:
  explicit Progress(std::string subject, std::string_view first_step = "");
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void say(std::string_view step) const;
  auto steps() const {
    return [this](const std::string& step) { say(step); };
  }

 private:
  std::string subject_;
  Terminal terminal_;
};

}  // namespace labrun
