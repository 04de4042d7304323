// Advice from the counters: the few things that cost a kernel most, each at its line.
#pragma once

#include <optional>
#include <vector>

#include "course/measure.h"
#include "model/finding.h"
#include "model/profile.h"
#include "model/result.h"

namespace labrun {

// What explains the missed evidence comes first, and then the worst. A cost that is a small part
// of the whole, such as a ragged edge or one lane's last store, gets no advice.
std::vector<Finding> advise(const Profile& profile, const Work& work,
                            const std::vector<Evidence>& misses);

// For a kernel that was timed and is too slow. It is no advice otherwise, since a grid that is
// sized for the GPU is mostly idle in the small case that is counted.
std::optional<Finding> advise_on_idle_warps(const Profile& profile);

}  // namespace labrun
