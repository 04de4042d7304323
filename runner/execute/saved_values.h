// Turns a .npy file into the contents of a buffer.
#pragma once

#include <filesystem>

#include "course/npy.h"
#include "execute/trial.h"

namespace labrun {

// An input must keep every value exactly. An expected output may be rounded to the buffer's type.
// Throws an Error that says how the file's shape or dtype does not fit.
Bytes saved_values(const std::filesystem::path& file, const Argument& buffer, const Sizes& sizes,
                   Stage stage);

}  // namespace labrun
