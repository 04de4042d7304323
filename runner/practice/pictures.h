// The pictures of a check: those that it saves, and the student's own photo that it may start from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/problem.h"
#include "model/observation.h"

namespace labrun {

// Writes <argument>.before.png, .after.png, .expected.png and .difference.png, as far as there are
// such pictures, in place of all of the last check's. Returns their paths. `digest` is of the code.
std::vector<std::string> save_pictures(const std::vector<ObservedPicture>& pictures,
                                       const std::filesystem::path& folder,
                                       const std::string& digest);

// The case that runs a problem on this photo. One that is too large is scaled down, into `folder`,
// and `notes` says so.
Case photo_case(const Problem& problem, const std::filesystem::path& photo,
                const std::filesystem::path& folder, std::vector<std::string>& notes);

}  // namespace labrun
