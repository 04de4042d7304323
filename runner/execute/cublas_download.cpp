#include "execute/cublas_download.h"

#include <fmt/core.h>

#include "compile/toolkit.h"
#include "execute/conda_download.h"

namespace labrun {

namespace fs = std::filesystem;

void download_cublas(const fs::path& folder) {
  fs::create_directories(folder);
  // On the same disk, since /tmp is often small, and so that a file arrives whole or not at all.
  const TemporaryFolder scratch(folder);
  const fs::path prefix = scratch.folder() / "environment";
  download_packages("cuBLAS", scratch, prefix, {"--no-deps", "libcublas"});
  // labrun looks for the second, which loads the first.
  for (const std::string_view library : {"libcublasLt", "libcublas"}) {
    const std::string name = fmt::format("{}.so.{}", library, nvrtc_version() / 100);
    fs::rename(fs::canonical(prefix / "lib" / name), folder / name);
  }
}

}  // namespace labrun
