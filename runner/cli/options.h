// The options that several subcommands share, and their values as types.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/command.h"
#include "course/problem.h"
#include "model/observation.h"

namespace labrun {

Option as_option();
Option backend_option();
Option card_option();
Option json_option();
Option seed_option();
Option size_option();

// Empty for `auto`. With --card, that means the simulator.
std::optional<Backend> backend_in(const Arguments& arguments);

// A fresh one, unless --seed gives it.
std::uint64_t seed_in(const Arguments& arguments);

// Every --size, joined by commas.
std::optional<std::string> sizes_in(const Arguments& arguments);

// Empty if the option was not given. Throws an Error that gives the range.
std::optional<unsigned> whole_number_in(const Arguments& arguments, const std::string& name,
                                        unsigned least, unsigned most);

inline Option only_option() {
  return {.name = "--only",
          .value = "LAB|EXERCISE",
          .help = "Just this part of the course; may be given again",
          .repeats = true};
}

inline Option unconfined_option() {
  return {.name = "--allow-unconfined",
          .help = "Go on where the system cannot keep #include from reading other files"};
}

}  // namespace labrun
