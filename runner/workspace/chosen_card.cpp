#include "workspace/chosen_card.h"

#include <fmt/core.h>

#include "course/yaml_value.h"
#include "model/cards.h"
#include "support/files.h"

namespace labrun {
namespace {

constexpr int card_format = 1;

std::filesystem::path card_file(const Workspace& workspace) {
  return workspace.record_file().parent_path() / "card.yaml";
}

}  // namespace

DeviceProperties card_of(const Workspace& workspace) {
  if (!std::filesystem::exists(card_file(workspace))) {
    return course_card();
  }
  const YamlValue file = YamlValue::load(card_file(workspace));
  if (file.at("format").whole_number() > card_format) {
    refuse_newer_format(card_file(workspace));
  }
  return card_named(file.at("card").text()).properties;
}

DeviceProperties card_for(const Target& target, const Workspace& around,
                          const std::optional<std::string>& asked) {
  const bool is_own = target.origin == Origin::workspace;
  const Workspace& workspace = is_own ? target.workspace : around;
  const bool has_workspace = is_own || std::filesystem::exists(around.record_file());
  if (!asked) {
    return has_workspace ? card_of(workspace) : course_card();
  }
  const Card& card = card_named(*asked);
  if (has_workspace) {
    write_file(card_file(workspace), fmt::format("format: {}\ncard: {}\n", card_format, card.key));
  }
  return card.properties;
}

}  // namespace labrun
