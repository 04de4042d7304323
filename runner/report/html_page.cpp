#include "report/html_page.h"

#include <fmt/core.h>

#include "support/base64.h"
#include "support/lines.h"

namespace labrun {

constexpr std::string_view slot = "<!-- styles, modules and data -->";

std::string data_url(std::string_view media_type, std::string_view bytes) {
  return fmt::format("data:{};base64,{}", media_type, base64(bytes));
}

std::string assemble_page(std::string_view html, const std::vector<PageFolder>& folders,
                          std::string_view json) {
  std::string styles;
  std::string imports;
  for (const PageFolder& folder : folders) {
    for (const auto& [name, text] : folder.files) {
      if (name.ends_with(".css")) {
        styles += text;
      } else if (name.ends_with(".js")) {
        // The last comment gives the module its name in the browser's debugger.
        const std::string named = fmt::format("{}//# sourceURL={}/{}", text, folder.name, name);
        imports += fmt::format("{}\n\"#{}/{}\": \"{}\"", imports.empty() ? "" : ",", folder.name,
                               name, data_url("text/javascript", named));
      }
    }
  }
  // In JSON a '<' stands only inside a string, and without one nothing can end the element.
  return replaced(html, slot,
                  fmt::format("<style>\n{}</style>\n"
                              "<script type=\"importmap\">{{\"imports\": {{{}}}}}</script>\n"
                              "<script type=\"application/json\" id=\"data\">{}</script>",
                              styles, imports, replaced(json, "<", "\\u003c")));
}

}  // namespace labrun
