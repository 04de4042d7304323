// Which far side a workspace has joined. The workspace holds only a random key. The link or the
// command is kept under that key in the user's own settings, so a workspace that is handed in or
// published gives no secret away, and one that is received can make labrun run nothing.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "remote/far_side.h"
#include "workspace/workspace.h"

namespace labrun::remote {

// It has a link or a command.
struct Address {
  std::string name;
  std::string link;
  std::string command;

  bool operator==(const Address&) const = default;
};

// Of a class's link, or ssh://[USER@]HOST[:PORT][/PATH/TO/labrun]. Throws an Error that shows both.
Address address_in(std::string_view typed);

std::shared_ptr<FarSide> far_side_at(const Address& address);

void join(const Workspace& workspace, const Address& address);

// Returns the name of the one that it had joined, if any.
std::optional<std::string> leave(const Workspace& workspace);

// Null if it has joined none, or `backend` is the simulator. For any thread; a command that is
// still running from the last call is used again.
std::shared_ptr<FarSide> far_side_of(const Workspace& workspace, std::optional<Backend> backend);

// 128 random bits, in hexadecimal.
std::string new_secret();

}  // namespace labrun::remote
