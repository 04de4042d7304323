// The browser lab's HTTP server, on the loopback address alone.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "serve/checks.h"

namespace labrun::serve {

struct ServerAddress {
  int port = 0;
  std::string url;  // With the token.
};

// Serves until SIGINT or SIGTERM. Call it with no other thread running. Port 0 is any free one;
// with none given, it takes the usual port or the next that is free. Either way it prefers the
// workspace's last. `course` has no projects.
void run_lab(const Course& course, const Workspace& workspace, std::optional<Backend> backend,
             std::optional<int> port, const std::function<void(const ServerAddress&)>& listening);

}  // namespace labrun::serve
