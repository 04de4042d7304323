// Joins the modules of a program's files into one, in which each file keeps its own symbols.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ptx/module.h"

namespace labrun::ptx {

// Adds the module of the file with this index. Its instructions stay where they are in memory.
void join(Module& whole, Module part, std::size_t file);

// The name in the whole of something that a file defines. The first file's are unchanged.
std::string joined_name(std::string_view name, std::size_t file);
std::string_view name_before_joining(std::string_view name);

}  // namespace labrun::ptx
