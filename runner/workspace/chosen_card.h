// The card that a workspace has the simulator present.
#pragma once

#include <optional>
#include <string>

#include "model/hardware.h"
#include "workspace/lookup.h"

namespace labrun {

// The one last asked for there, or else the course's. Throws Error if its file is damaged.
DeviceProperties card_of(const Workspace& workspace);

// The card for one file: `asked`, which the file's workspace then remembers, or else that
// workspace's own. A file from elsewhere goes by the workspace `around` the user, if that is one.
DeviceProperties card_for(const Target& target, const Workspace& around,
                          const std::optional<std::string>& asked);

}  // namespace labrun
