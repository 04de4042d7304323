// Findings in the terminal: each under the student's own line.
#pragma once

#include <string>
#include <vector>

#include "model/result.h"
#include "report/terminal.h"

namespace labrun {

// "out of bounds".
std::string title_of(FindingKind kind);

// The line with its number, and a caret if the column is known.
void add_excerpt(Page& page, const SourceTexts& sources, const SourceLine& where);

// Its lines, its message and its grids, with no title.
void add_finding_body(Page& page, const SourceTexts& sources, const Finding& finding);

void add_findings(Page& page, const SourceTexts& sources, const std::vector<Finding>& findings);

}  // namespace labrun
