// A Result as JSON, both ways: `json_of(result)` and `value_in<Result>(json)`. It is the one form
// that `--json` prints and that grading records store.
#pragma once

#include "model/result.h"
#include "support/json_fields.h"

namespace labrun {

void fields(JsonFields& json, Result& result);
void fields(JsonFields& json, Finding& finding);
void fields(JsonFields& json, Timing& timing);
void fields(JsonFields& json, Figures& figures);

// As users' programs get them, with the bytes a second if there is a time.
Json figures_json(const std::optional<Figures>& figures, const std::optional<Timing>& speed);

}  // namespace labrun
