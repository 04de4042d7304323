// The terminal's printers for what a notebook holds: answers, worksheets and the worklog.
#pragma once

#include <string>
#include <vector>

#include "course/questions.h"
#include "model/worksheet.h"
#include "report/terminal.h"
#include "workspace/worklog.h"

namespace labrun {

// `number` counts from 1.
std::string render_question(const Question& question, std::size_t number, std::size_t count,
                            const Terminal& terminal);

// The mark of an answer that was given, and the explanation.
std::string render_answer(const Question& question, const std::string& written,
                          const Terminal& terminal);

void add_worksheet(Page& page, const std::vector<WorksheetRow>& rows);

std::string render_worklog(const Worklog& worklog, const Terminal& terminal);

}  // namespace labrun
