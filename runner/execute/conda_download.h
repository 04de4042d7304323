// Downloads NVIDIA's packages from conda-forge, in the version of the toolkit that labrun runs
// with.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/temporary_folder.h"

namespace labrun {

// Makes an environment at `prefix`. `words` are packages, and any options for micromamba. Throws an
// Error that says why `what` could not be downloaded.
void download_packages(const std::string& what, const TemporaryFolder& scratch,
                       const std::filesystem::path& prefix, const std::vector<std::string>& words);

}  // namespace labrun
