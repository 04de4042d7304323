// labrun fetch-cublas: gets the library that matrix products are timed against.
#include <fmt/core.h>

#include "cli/command.h"
#include "cli/context.h"
#include "execute/cublas_download.h"
#include "gpu/cublas.h"
#include "support/error.h"

namespace labrun::fetch_cublas_command {
namespace {

ExitStatus run(const Arguments& arguments) {
  const std::optional<std::string> chosen = arguments.value("--out");
  if (const auto found = chosen ? std::nullopt : gpu::find_cublas()) {
    say(fmt::format("There is nothing to download. labrun uses {}.", found->string()));
    return ExitStatus::success;
  }
  const std::filesystem::path folder = chosen.value_or(gpu::fetched_cublas_folder());
  if (folder.empty()) {
    throw Error("there is no home folder to keep cuBLAS in. Set HOME, or give --out DIR.");
  }
  say(fmt::format("Downloading cuBLAS (about 400 MB) into {}. This can take some minutes.",
                  folder.string()));
  download_cublas(std::filesystem::absolute(folder));
  say("Done. If you have run `labrun roofline` before, run it again with --remeasure to get the "
      "roof of the tensor cores.");
  return ExitStatus::success;
}

const Registration registration(
    {.name = "fetch-cublas",
     .group = Group::setting_up,
     .summary = "Download cuBLAS, if this machine does not have it",
     .options = {{.name = "--out",
                  .value = "DIR",
                  .help = "Always download it, into this folder and not your home"}},
     .run = run});

}  // namespace
}  // namespace labrun::fetch_cublas_command
