#include "export/template.h"

#include "support/embedded_file.h"
#include "support/lines.h"

namespace labrun {

std::span<const EmbeddedFile> export_files();

std::string fill_template(std::string_view name,
                          const std::map<std::string, std::string>& fillings) {
  constexpr std::string_view gap = "// @";
  std::string text;
  for (const std::string_view line : lines_of(text_of(export_files(), name))) {
    const std::size_t start = line.find_first_not_of(' ');
    if (start == std::string_view::npos || !line.substr(start).starts_with(gap)) {
      text.append(line) += '\n';
      continue;
    }
    const std::string key(line.substr(start + gap.size()));
    const auto filling = fillings.find(key);
    text += filling != fillings.end() ? filling->second : fill_template(key, fillings);
  }
  return text;
}

}  // namespace labrun
