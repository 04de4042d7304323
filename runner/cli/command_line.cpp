#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/error.h"
#include "support/lists.h"
#include "support/version.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::array group_headings{"Practice", "Notebook",   "Measuring",
                                    "Sharing",  "Setting up", "Teaching"};

void declare(CLI::App& app, const std::vector<Option>& options) {
  for (const Option& option : options) {
    const bool is_named = option.name.starts_with('-');
    if (is_named && option.value.empty()) {
      app.add_flag(option.name)->description(option.help)->disable_flag_override();
      continue;
    }
    CLI::Option* const declared = app.add_option(option.name)->description(option.help);
    declared->type_name(option.value)->required(option.required);
    if (option.repeats) {
      declared->take_all();
      if (!is_named) {
        declared->expected(1, -1)->allow_extra_args();
      }
    }
  }
}

void collect(const CLI::App& app, const std::vector<Option>& options, Arguments& arguments) {
  for (const Option& option : options) {
    for (const std::string& value : app.get_option(option.name)->results()) {
      if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0) {
        throw Error("{} takes {}, not '{}'.", option.name, listed(option.choices, "or"), value);
      }
      arguments.values[option.name].push_back(value);
    }
  }
}

// Refuses the first word that nothing took, with the name that it is nearest to.
void refuse_extras(const CLI::App& app, const std::vector<Command>& commands,
                   const Command* command) {
  std::vector<std::string> extras = app.remaining(true);
  std::erase(extras, "--");
  if (extras.empty()) {
    return;
  }
  const std::string& word = extras.front();
  std::vector<std::string> names = mapped(global_options(), &Option::name);
  if (command == nullptr) {
    std::ranges::transform(commands, std::back_inserter(names), &Command::name);
    throw Error("there is no command '{}'.{}", word,
                suggestion(word, names, " `labrun --help` lists them."));
  }
  std::ranges::transform(command->options, std::back_inserter(names), &Option::name);
  if (std::ranges::count(names, word) > 0 && word.starts_with('-')) {
    throw Error("{} belongs after the word '{}'.", word, command->name);
  }
  const std::string help = fmt::format(" See `labrun {} --help`.", command->name);
  throw Error("{} does not take '{}'.{}", command->name, word,
              word.starts_with('-') ? suggestion(word, names, help) : help);
}

}  // namespace

const std::vector<Option>& global_options() {
  static const std::vector<Option> options{
      {.name = "--course", .value = "DIR", .help = "The folder that holds course.yaml"},
      {.name = "--verbose", .help = "Log each step to standard error"}};
  return options;
}

CommandLine parse_command_line(const std::vector<Command>& commands,
                               const std::vector<std::string>& words) {
  CLI::App app(
      "Checks CUDA kernels: are they correct, how fast are they, and which line slows them down?",
      "labrun");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", "labrun " + std::string(labrun_version()));
  declare(app, global_options());
  for (const Command& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
    subcommand.group(group_headings.at(static_cast<std::size_t>(command.group)));
    declare(subcommand, command.options);
    declare(subcommand, global_options());
  }

  auto own_end = std::ranges::find(words, "--");
  const auto passes_on_words = [&](const Command& command) {
    return command.passes_on_words && std::find(words.begin(), own_end, command.name) != own_end;
  };
  own_end = std::ranges::any_of(commands, passes_on_words) ? own_end : words.end();
  try {
    app.parse(std::vector(std::make_reverse_iterator(own_end), words.rend()));
  } catch (const CLI::CallForVersion& version) {
    return {.help = fmt::format("{}\n", version.what())};
  } catch (const CLI::Success&) {
    return {.help = app.help()};
  } catch (const CLI::ParseError& mistake) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    throw Error("{}. See `labrun {}--help`.", mistake.what(),
                chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }

  CommandLine line;
  if (own_end != words.end()) {
    line.arguments.values["--"].assign(own_end + 1, words.end());
  }
  collect(app, global_options(), line.arguments);
  for (const Command& command : commands) {
    if (const CLI::App& subcommand = *app.get_subcommand(command.name); subcommand.parsed()) {
      line.command = &command;
      collect(subcommand, command.options, line.arguments);
      collect(subcommand, global_options(), line.arguments);
    }
  }
  refuse_extras(app, commands, line.command);
  if (line.command == nullptr) {
    line.command = &*std::ranges::find(commands, "status", &Command::name);
  }
  return line;
}

}  // namespace labrun
