// The names that nvcc knows from the C library, the C++ library and the CUDA toolkit.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compile/source_text.h"

namespace labrun {

// From include/c_names.txt and include/cpp_names.txt, which scripts/list-library-names writes. The
// C++ ones are those of members too.
bool is_c_name(std::string_view name);
bool is_standard_name(std::string_view name);

// Declared by the installed runtime's headers, or by one of its libraries that the files include.
bool is_toolkit_name(std::string_view name, const std::vector<StudentFile>& files);

// The standard header that declares a common name, if nothing that the files include can bring it
// along. From include/declared_in.txt.
std::optional<std::string_view> header_to_include_for(std::string_view name,
                                                      const std::vector<StudentFile>& files);

// Every name that header_to_include_for knows.
bool is_common_name(std::string_view name);

}  // namespace labrun
