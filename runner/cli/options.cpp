#include "cli/options.h"

#include <random>

#include "model/cards.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {

Option as_option() {
  return {.name = "--as",
          .value = "EXERCISE",
          .help = "The exercise that the file is for, if its path does not show that"};
}

Option backend_option() {
  return {.name = "--backend",
          .value = "auto|gpu|sim",
          .help = "Where to run; auto uses a GPU if there is one, and otherwise the simulator",
          .choices = {"auto", "gpu", "sim"}};
}

Option card_option() {
  return {.name = "--card",
          .value = "CARD",
          .help = "The GPU to simulate: " + joined(cards(), ", ", &Card::key)};
}

Option json_option() {
  return {.name = "--json", .help = "Print one JSON document"};
}

Option seed_option() {
  return {.name = "--seed",
          .value = "N",
          .help = "Repeat the inputs of an earlier run, which printed this number"};
}

Option size_option() {
  return {.name = "--size",
          .value = "NAME=N,...",
          .help = "Run only these sizes, such as rows=64,cols=32",
          .repeats = true};
}

std::optional<Backend> backend_in(const Arguments& arguments) {
  const std::string name = arguments.value("--backend").value_or("auto");
  if (arguments.has("--card")) {
    if (name == "gpu") {
      throw Error("--card chooses a GPU to simulate, so it cannot go with --backend gpu.");
    }
    return Backend::sim;
  }
  if (name == "auto") {
    return std::nullopt;
  }
  return name == "gpu" ? Backend::gpu : Backend::sim;
}

std::uint64_t seed_in(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.value("--seed");
  if (!text) {
    return std::random_device()();
  }
  const std::optional<std::uint64_t> seed = number_from<std::uint64_t>(*text);
  if (!seed) {
    throw Error("--seed takes a whole number from 0 to 2^64 - 1, not '{}'.", *text);
  }
  return *seed;
}

std::optional<std::string> sizes_in(const Arguments& arguments) {
  return arguments.has("--size") ? std::optional(joined(arguments.all("--size"), ","))
                                 : std::nullopt;
}

std::optional<unsigned> whole_number_in(const Arguments& arguments, const std::string& name,
                                        unsigned least, unsigned most) {
  const std::optional<std::string> typed = arguments.value(name);
  if (!typed) {
    return std::nullopt;
  }
  const std::optional<unsigned> number = number_from<unsigned>(*typed);
  if (!number || *number < least || *number > most) {
    throw Error("{} takes a number from {} to {}, not '{}'.", name, least, most, *typed);
  }
  return number;
}

}  // namespace labrun
