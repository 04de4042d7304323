// The headers that take the place of those NVRTC lacks. Each line of include/stand_ins.txt names a
// file of include/labrun, and then the headers that it stands in for. One that ends in / stands for
// all in that folder.
//
// C++ headers such as <limits> are not offered under their own names, which would also capture the
// `#include "limits"` inside the libcu++ of CUDA 12. They, and those folders, are taken out of the
// source. Their stand-ins are read ahead of it, where a macro such as T or min cannot reach them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compile/source_text.h"
#include "support/embedded_file.h"

namespace labrun {

// The files under include/.
std::span<const EmbeddedFile> compile_files();
std::string_view compile_file(std::string_view name);

// The text of each header that is offered under its own name, as <stdio.h> is.
std::map<std::string, std::string> stand_in_headers();

bool is_read_ahead(std::string_view header);

// Whether any stand-in has this name in its code.
bool is_in_stand_ins(std::string_view name);

// What is read ahead of these files: the prelude, and their stand-ins.
std::string opening_for(const std::vector<StudentFile>& files);

}  // namespace labrun
