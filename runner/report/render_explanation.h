// An Explanation for the terminal, and as JSON.
#pragma once

#include <cstdint>
#include <string>

#include "model/explanation.h"
#include "report/terminal.h"

namespace labrun {

struct ExplainedFile {
  std::string file;
  SourceTexts sources;
  std::uint64_t seed = 0;
  Explanation explanation;
};

std::string render_explanation(const ExplainedFile& explained, const Terminal& terminal);

// `for_page` adds what a page needs to let the reader go on to another element.
std::string explanation_json(const ExplainedFile& explained, bool for_page = false);

}  // namespace labrun
