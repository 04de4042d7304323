#include "execute/cublas_download.h"

#include <fmt/core.h>
#include <sys/utsname.h>

#include "compile/toolkit.h"
#include "execute/tool.h"
#include "support/error.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

void require_download(const ToolRun& run) {
  constexpr std::size_t most_shown = 600;
  if (!run.succeeded) {
    throw Error(fmt::format(
        "cuBLAS could not be downloaded. Check that you are online and have 2 GB of free disk, "
        "and try again. The download ended with: {}",
        run.output.substr(run.output.size() - std::min(run.output.size(), most_shown))));
  }
}

// It is conda's installer as one file, and follows the user's settings for mirrors and proxies.
fs::path get_micromamba(const TemporaryFolder& scratch) {
  if (const std::optional<fs::path> installed = find_tool("micromamba")) {
    return *installed;
  }
  utsname system{};
  uname(&system);
  const std::string url = fmt::format(
      "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-{}",
      std::string_view(system.machine) == "x86_64" ? "linux-64" : "linux-aarch64");
  if (const std::optional<fs::path> curl = find_tool("curl")) {
    require_download(scratch.run(*curl, {"-fsSL", "--retry", "3", "-o", "micromamba", url}));
  } else if (const std::optional<fs::path> wget = find_tool("wget")) {
    require_download(scratch.run(*wget, {"-nv", "-O", "micromamba", url}));
  } else {
    throw Error("downloading cuBLAS needs curl, wget or micromamba. Install one, and try again.");
  }
  fs::permissions(scratch.folder() / "micromamba", fs::perms::owner_all);
  return scratch.folder() / "micromamba";
}

}  // namespace

void download_cublas(const fs::path& folder) {
  fs::create_directories(folder);
  // On the same disk, since /tmp is often small, and so that a file arrives whole or not at all.
  const TemporaryFolder scratch(folder);
  const fs::path prefix = scratch.folder() / "environment";
  const int major = nvrtc_version() / 100;
  require_download(scratch.run(get_micromamba(scratch),
                               {"create", "--yes", "--quiet", "--no-deps", "--always-copy",
                                "--root-prefix", scratch.folder() / "downloads", "--prefix", prefix,
                                "--override-channels", "--channel", "conda-forge", "libcublas",
                                fmt::format("cuda-version={}.{}", major, nvrtc_version() % 100)}));
  // labrun looks for the second, which loads the first.
  for (const std::string_view library : {"libcublasLt", "libcublas"}) {
    const std::string name = fmt::format("{}.so.{}", library, major);
    fs::rename(fs::canonical(prefix / "lib" / name), folder / name);
  }
}

}  // namespace labrun
