// A Result as a compiler would print it, which any editor can jump through.
#pragma once

#include <string>

#include "model/result.h"

namespace labrun {

// Each line is "FILE:LINE:COLUMN: error: ...", or has `warning` or `note` in place of `error`.
std::string render_gcc(const Result& result);

}  // namespace labrun
