// A subcommand as plain data: what it takes, and the function that runs it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace labrun {

// In order of rank: a run of several files ends with the highest.
enum class ExitStatus { success = 0, falls_short = 1, not_judged = 2 };

struct Option {
  std::string name;   // "--seed" for an option, "FILE" for a positional argument.
  std::string value;  // What help calls its value; empty for a flag or a positional argument.
  std::string help;
  std::vector<std::string> choices;
  bool required = false;
  bool repeats = false;
};

// What was typed, by the options' names.
struct Arguments {
  std::map<std::string, std::vector<std::string>> values;

  bool has(const std::string& name) const { return values.contains(name); }
  std::optional<std::string> value(const std::string& name) const {
    return has(name) ? std::optional(values.at(name).back()) : std::nullopt;
  }
  std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values.at(name) : std::vector<std::string>();
  }
};

// The headings of `labrun --help`, in order.
enum class Group { practice, notebook, measuring, sharing, setting_up, teaching };

struct Command {
  std::string name;
  Group group = Group::practice;
  std::string summary;
  std::vector<Option> options;
  ExitStatus (*run)(const Arguments&) = nullptr;  // May throw Error.
  bool passes_on_words = false;  // Those after "--" are not its own. They are kept under that name.
};

// A subcommand's file defines one of these at namespace scope, and no other file need change.
class Registration {
 public:
  explicit Registration(Command command);
};

// By group, and then by name.
const std::vector<Command>& registered_commands();

}  // namespace labrun
