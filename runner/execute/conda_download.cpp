#include "execute/conda_download.h"

#include <fmt/core.h>
#include <sys/utsname.h>

#include "compile/toolkit.h"
#include "execute/tool.h"
#include "support/error.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

void require_download(const std::string& what, const ToolRun& run) {
  constexpr std::size_t most_shown = 600;
  if (!run.succeeded) {
    throw Error(
        "{} could not be downloaded. Check that you are online and have 2 GB of free disk, "
        "and try again. The download ended with: {}",
        what, run.output.substr(run.output.size() - std::min(run.output.size(), most_shown)));
  }
}

// It is conda's installer as one file, and follows the user's settings for mirrors and proxies.
fs::path get_micromamba(const std::string& what, const TemporaryFolder& scratch) {
  if (const std::optional<fs::path> installed = find_tool("micromamba")) {
    return *installed;
  }
  utsname system{};
  uname(&system);
  const std::string url = fmt::format(
      "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-{}",
      std::string_view(system.machine) == "x86_64" ? "linux-64" : "linux-aarch64");
  if (const std::optional<fs::path> curl = find_tool("curl")) {
    require_download(what, scratch.run(*curl, {"-fsSL", "--retry", "3", "-o", "micromamba", url}));
  } else if (const std::optional<fs::path> wget = find_tool("wget")) {
    require_download(what, scratch.run(*wget, {"-nv", "-O", "micromamba", url}));
  } else {
    throw Error("downloading {} needs curl, wget or micromamba. Install one, and try again.", what);
  }
  fs::permissions(scratch.folder() / "micromamba", fs::perms::owner_all);
  return scratch.folder() / "micromamba";
}

}  // namespace

void download_packages(const std::string& what, const TemporaryFolder& scratch,
                       const fs::path& prefix, const std::vector<std::string>& words) {
  std::vector<std::string> command{"create",        "--yes",         "--quiet",
                                   "--always-copy", "--root-prefix", scratch.folder() / "downloads",
                                   "--prefix",      prefix,          "--override-channels",
                                   "--channel",     "conda-forge"};
  command.insert(command.end(), words.begin(), words.end());
  command.push_back(
      fmt::format("cuda-version={}.{}", nvrtc_version() / 100, nvrtc_version() % 100));
  require_download(what, scratch.run(get_micromamba(what, scratch), command));
}

}  // namespace labrun
