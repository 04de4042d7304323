// Puts a page together from its HTML, style sheets, JavaScript modules and data, as one file.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/embedded_file.h"

namespace labrun {

// The files of runner/report/page.
std::span<const EmbeddedFile> report_files();

// With the name "report", its modules are imported as "#report/dom.js".
struct PageFolder {
  std::string_view name;
  std::span<const EmbeddedFile> files;
};

// `html` has the comment "styles, modules and data" where they go. The page finds the JSON in the
// element whose id is "data".
std::string assemble_page(std::string_view html, const std::vector<PageFolder>& folders,
                          std::string_view json);

std::string data_url(std::string_view media_type, std::string_view bytes);

}  // namespace labrun
