#include "remote/joining.h"

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <mutex>

#include "remote/command_side.h"
#include "remote/http_side.h"
#include "support/files.h"
#include "support/json.h"
#include "support/lines.h"

namespace labrun::remote {
namespace {

constexpr int joining_format = 1;
// Long enough to stay connected between two saves, and short enough to give a cluster's GPU back.
constexpr std::string_view idle_option = "--idle 120";

fs::path key_file(const Workspace& workspace) {
  return workspace.record_file().replace_filename("joined.json");
}

fs::path addresses_folder() {
  if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder != nullptr && *folder == '/') {
    return fs::path(folder) / "labrun" / "joined";
  }
  const char* home = std::getenv("HOME");
  if (const passwd* user = home == nullptr || *home != '/' ? getpwuid(getuid()) : nullptr) {
    home = user->pw_dir;
  }
  return fs::path(home == nullptr ? "/" : home) / ".config" / "labrun" / "joined";
}

// Empty if the file is missing or damaged, or lacks the key.
std::string stored_text(const fs::path& file, const char* key) {
  const Json json = json_in_file(file);
  if (json.contains("format") && json.at("format") != joining_format) {
    refuse_newer_format(file);
  }
  return string_at(json, key);
}

bool has_only(std::string_view text, std::string_view signs) {
  return std::ranges::all_of(text, [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || signs.find(static_cast<char>(letter)) != std::string::npos;
  });
}

// Empty if the workspace has no key.
fs::path address_file(const Workspace& workspace) {
  const std::string key = stored_text(key_file(workspace), "key");
  return key.empty() || !has_only(key, "") ? fs::path() : addresses_folder() / (key + ".json");
}

// Each part is held to what needs no quoting in either shell, and cannot pass for an option.
std::optional<Address> ssh_address(std::string_view rest) {
  const std::size_t slash = std::min(rest.find('/'), rest.size());
  std::string_view program = rest.substr(slash);
  program.remove_prefix(program.starts_with("/~") || program == "/" ? 1 : 0);
  const std::size_t colon = std::min(rest.find(':'), slash);
  const std::string_view login = rest.substr(0, colon);
  const std::string_view port = rest.substr(colon, slash - colon).substr(colon < slash ? 1 : 0);
  const std::string_view host = login.substr(login.rfind('@') + 1);
  if (host.empty() || login.starts_with('-') || host.starts_with('-') || !has_only(login, "._-@") ||
      !has_only(program, "._-+/~") || port.find_first_not_of("0123456789") != std::string::npos) {
    return std::nullopt;
  }
  return Address{
      .name = std::string(host),
      .command = fmt::format("ssh {}{} '{}'", port.empty() ? "" : fmt::format("-p {} ", port),
                             login, program.empty() ? "labrun" : program)};
}

}  // namespace

Address address_in(std::string_view typed) {
  // As a mail program or a spreadsheet may have wrapped it.
  constexpr std::string_view wrapping = " \t\r\n<>\"'";
  typed.remove_prefix(std::min(typed.find_first_not_of(wrapping), typed.size()));
  typed = typed.substr(0, typed.find_last_not_of(wrapping) + 1);
  if (const std::optional<ClassLink> link = class_link_in(typed)) {
    if (link->token.empty()) {
      throw Error("that link is not whole. Yours ends in ?token= and 32 letters and digits.");
    }
    return {.name = link->authority, .link = link->text()};
  }
  constexpr std::string_view ssh = "ssh://";
  if (const std::optional<Address> address = lower_case(typed).starts_with(ssh)
                                                 ? ssh_address(typed.substr(ssh.size()))
                                                 : std::nullopt) {
    return *address;
  }
  throw Error(
      "join takes the link from your instructor, in quotes, or ssh://[USER@]HOST, or --command "
      "with a command that starts labrun somewhere.");
}

std::shared_ptr<FarSide> far_side_at(const Address& address) {
  if (const std::optional<ClassLink> link = class_link_in(address.link)) {
    return std::make_shared<HttpSide>(*link);
  }
  return std::make_shared<CommandSide>(address.name, address.command, std::string(idle_option));
}

void join(const Workspace& workspace, const Address& address) {
  const std::string key = new_secret();
  const fs::path folder = addresses_folder();
  std::error_code reported_below;
  fs::create_directories(folder, reported_below);
  fs::permissions(folder, fs::perms::owner_all, reported_below);
  const fs::path file = folder / (key + ".json");
  write_file(file, compact_text({{"format", joining_format},
                                 {"name", address.name},
                                 {"link", or_null(address.link)},
                                 {"command", or_null(address.command)}}) +
                       "\n");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  // The earlier address stays, since a copy of this workspace may still have its key.
  write_file(key_file(workspace), compact_text({{"format", joining_format}, {"key", key}}) + "\n");
}

std::optional<std::string> leave(const Workspace& workspace) {
  const fs::path file = address_file(workspace);
  const std::string name = stored_text(file, "name");
  std::error_code absent;
  fs::remove(file, absent);
  fs::remove(key_file(workspace));
  return name.empty() ? std::nullopt : std::optional(name);
}

std::shared_ptr<FarSide> far_side_of(const Workspace& workspace, std::optional<Backend> backend) {
  if (backend == Backend::sim) {
    return nullptr;
  }
  const fs::path file = address_file(workspace);
  const Address address{stored_text(file, "name"), stored_text(file, "link"),
                        stored_text(file, "command")};
  static std::mutex turn;
  static Address last_address;
  static std::shared_ptr<FarSide> last;
  const std::scoped_lock lock(turn);
  if (std::exchange(last_address, address) != address) {
    last = address.link.empty() && address.command.empty() ? nullptr : far_side_at(address);
  }
  return last;
}

std::string new_secret() {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0) {
    throw Error("this machine gives no random numbers, so labrun cannot make a secret");
  }
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

}  // namespace labrun::remote
