// labrun completion: a script for a shell, which asks labrun for the words that may come next.

#include <algorithm>
#include <span>

#include "cli/command_line.h"
#include "cli/context.h"
#include "support/embedded_file.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {

std::span<const EmbeddedFile> cli_files();

namespace {
namespace completion_command {

using Words = std::vector<std::string>;

// None leaves it to the shell, which then offers files.
Words values_of(const Option& option, const Command* command, const Arguments& arguments) {
  const std::string& kind = option.value.empty() ? option.name : option.value;
  const bool is_source = kind == "FILE" && option.value.empty();
  if (!is_source && kind.find("EXERCISE") == std::string::npos && kind != "LAB") {
    return option.choices;
  }
  try {
    const bool is_for_class =
        command == nullptr || command->group == Group::teaching || command->name == "pack";
    const Course course =
        is_for_class ? open_course(arguments) : open_course_and_projects(arguments);
    if (kind == "LAB") {
      return mapped(course.labs, &Lab::id);
    }
    return mapped(course.exercises(), [&](const Exercise* one) {
      return is_source ? one->file().string() : one->id();
    });
  } catch (const Error&) {
    return {};  // A message would land in the middle of what is being typed.
  }
}

// `before` are the words between the program's name and the one being typed.
Words candidates(const Words& before, bool wants_option) {
  const std::vector<Command>& commands = registered_commands();
  std::vector<Option> options = global_options();
  const Command* command = nullptr;
  const Option* awaiting = nullptr;
  Arguments arguments;
  std::size_t positionals = 0;
  for (const std::string& word : before) {
    if (awaiting != nullptr) {
      arguments.values[awaiting->name].push_back(word);
      awaiting = nullptr;
    } else if (word.starts_with('-')) {
      const auto option = std::ranges::find(options, word, &Option::name);
      awaiting = option != options.end() && !option->value.empty() ? &*option : nullptr;
    } else if (command != nullptr) {
      ++positionals;
    } else if (const auto named = std::ranges::find(commands, word, &Command::name);
               named != commands.end()) {
      command = &*named;
      options.insert(options.end(), command->options.begin(), command->options.end());
    }
  }
  if (awaiting != nullptr) {
    return values_of(*awaiting, command, arguments);
  }
  Words words;
  if (command == nullptr && !wants_option) {
    std::ranges::transform(commands, std::back_inserter(words), &Command::name);
  }
  for (const Option& option : options) {
    if (option.name.starts_with('-')) {
      if (wants_option) {
        words.push_back(option.name);
      }
    } else if (!wants_option && (option.repeats || positionals-- == 0)) {
      return values_of(option, command, arguments);
    }
  }
  return words;
}

void complete(const std::string& line) {
  Words words = split(replaced(line, "\t", " "), ' ');
  if (line.ends_with(' ')) {
    words.emplace_back();
  }
  if (words.size() < 2) {
    return;
  }
  const std::string& begun = words.back();
  for (const std::string& word :
       candidates({words.begin() + 1, words.end() - 1}, begun.starts_with('-'))) {
    if (word.starts_with(begun)) {
      show(word + "\n");
    }
  }
}

ExitStatus run(const Arguments& arguments) {
  if (const std::optional<std::string> line = arguments.value("--line")) {
    complete(*line);
  } else {
    const std::string name = "labrun." + arguments.values.at("SHELL").front();
    show(text_of(cli_files(), name));
  }
  return ExitStatus::success;
}

const Registration registration(
    {.name = "completion",
     .group = Group::setting_up,
     .summary = "Print a script that lets the Tab key complete labrun's commands",
     .options = {{.name = "SHELL",
                  .help = "bash, zsh or fish",
                  .choices = {"bash", "zsh", "fish"},
                  .required = true},
                 {.name = "--line",
                  .value = "TEXT",
                  .help = "List the words that complete this command line"}},
     .run = run});

}  // namespace completion_command
}  // namespace
}  // namespace labrun
