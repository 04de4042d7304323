// The JSON that the report and the browser lab draw. page/results.d.ts gives its shape.
#pragma once

#include <optional>

#include "model/profile.h"
#include "model/result.h"
#include "report/json_document.h"
#include "report/overview.h"
#include "workspace/worklog.h"

namespace labrun {

Json overview_json(const Overview& overview);

Json story_json(const ProjectWriteUp& story);

// Only the lines that touch memory or split a warp.
Json line_costs_json(const std::optional<Profile>& profile);

Json access_json(const WarpAccess& access);

}  // namespace labrun
