// PTX text to a Module.
#pragma once

#include <string_view>

#include "ptx/debug_info.h"
#include "ptx/module.h"

namespace labrun::ptx {

// Reads any instruction without knowing what it means. Throws Unsupported on text that is not PTX.
Module parse(std::string_view text);

// Empty unless it was compiled with -G.
DebugEntries parse_debug_entries(std::string_view text);

}  // namespace labrun::ptx
