// The JSON that the report and the browser lab draw. page/results.d.ts gives its shape.
#pragma once

#include <optional>

#include "course/story.h"
#include "model/profile.h"
#include "model/result.h"
#include "report/json_document.h"
#include "report/overview.h"

namespace labrun {

Json overview_json(const Overview& overview);

Json story_json(const Story& story);

// Just as `labrun check --json` has it.
Json checked_json(const Result& result);

// Only the lines that touch memory or split a warp.
Json line_costs_json(const std::optional<Profile>& profile);

Json access_json(const WarpAccess& access);

}  // namespace labrun
