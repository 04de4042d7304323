#include "compile/library_names.h"

#include <algorithm>
#include <map>
#include <set>

#include "compile/directives.h"
#include "compile/scanning.h"
#include "compile/stand_ins.h"
#include "compile/toolkit.h"
#include "support/files.h"

namespace labrun {
namespace {

using namespace scanning;

using Names = std::set<std::string_view>;

Names names_in(std::string_view embedded_file) {
  const std::vector<std::string_view> words = words_in(compile_file(embedded_file));
  return {words.begin(), words.end()};
}

struct CommonHeader {
  std::string_view name;
  Names brought_by;  // Itself too.
};

// Each line is `HEADER: NAMES : THE HEADERS THAT BRING IT ALONG`.
const std::map<std::string_view, CommonHeader>& common_names() {
  static const auto by_name = [] {
    std::map<std::string_view, CommonHeader> headers;
    for (const std::string_view line : lines_of(compile_file("declared_in.txt"))) {
      const std::vector<std::string_view> others = words_in(after(line, " : "));
      CommonHeader header{line.substr(0, line.find(':')), {others.begin(), others.end()}};
      header.brought_by.insert(header.name);
      for (const std::string_view name : words_in(between(line, ": ", " : "))) {
        headers[name] = header;
      }
    }
    return headers;
  }();
  return by_name;
}

// What these bring along is all in declared_in.txt. Any other header may bring anything.
bool is_accounted_for(std::string_view header) {
  static const Names headers = [] {
    Names all{"cuda_runtime.h",
              "cuda_runtime_api.h",
              "device_launch_parameters.h",
              "cmath",
              "math.h",
              "cstdlib",
              "stdlib.h",
              "cstring",
              "string.h",
              "climits",
              "limits.h",
              "limits",
              "cstddef",
              "type_traits",
              "utility",
              "time.h"};
    for (const auto& [name, common] : common_names()) {
      all.insert(common.brought_by.begin(), common.brought_by.end());
    }
    return all;
  }();
  return headers.contains(header);
}

template <class Test>
bool include_any(const std::vector<StudentFile>& files, const Test& test) {
  return std::ranges::any_of(files, [&](const StudentFile& file) {
    return std::ranges::any_of(directives_in(file.text), [&](const Directive& directive) {
      const bool is_own = std::ranges::count(files, directive.header, &StudentFile::name) > 0;
      return directive.word == "include" && (directive.header.empty() || !is_own) &&
             test(directive.header);
    });
  });
}

const std::set<std::string, std::less<>>& runtime_names() {
  static const auto names = [] {
    std::set<std::string, std::less<>> found;
    for (const std::filesystem::path& folder : toolkit_include_folders()) {
      for (const char* header : {"cuda_runtime_api.h", "cuda_runtime.h", "driver_types.h",
                                 "driver_functions.h", "channel_descriptor.h", "library_types.h"}) {
        const std::string text =
            std::filesystem::exists(folder / header) ? read_file(folder / header) : "";
        for (const Token& token : code_tokens(text)) {
          if (token.text.starts_with("cuda") || token.text.starts_with("CUDA") ||
              token.text.starts_with("make_cuda")) {
            found.emplace(token.text);
          }
        }
      }
    }
    return found;
  }();
  return names;
}

}  // namespace

bool is_c_name(std::string_view name) {
  static const Names names = names_in("c_names.txt");
  return names.contains(name);
}

bool is_standard_name(std::string_view name) {
  static const Names names = names_in("cpp_names.txt");
  return names.contains(name);
}

bool is_toolkit_name(std::string_view name, const std::vector<StudentFile>& files) {
  for (const auto& [lower, upper, header] :
       {std::tuple{"curand", "CURAND", "curand"}, std::tuple{"nvtx", "NVTX", "nvT"},
        std::tuple{"nvtx", "NVTX", "nvtx"}, std::tuple{"nccl", "NCCL", "nccl"},
        std::tuple{"nvml", "NVML", "nvml"}, std::tuple{"nvrtc", "NVRTC", "nvrtc"},
        std::tuple{"pthread_", "PTHREAD_", ""}, std::tuple{"omp_", "OMP_", "omp"},
        std::tuple{"PFN_cu", "PFN_cu", "cudaTypedefs"}}) {
    const std::string_view wanted = header;
    if ((name.starts_with(lower) || name.starts_with(upper)) &&
        include_any(files, [&](std::string_view included) { return has(included, wanted); })) {
      return true;
    }
  }
  return (has(name, "cuda") || has(name, "CUDA")) && runtime_names().contains(name);
}

std::optional<std::string_view> header_to_include_for(std::string_view name,
                                                      const std::vector<StudentFile>& files) {
  const auto found = common_names().find(name);
  if (found == common_names().end() || include_any(files, [&](std::string_view header) {
        return found->second.brought_by.contains(header) || !is_accounted_for(header);
      })) {
    return std::nullopt;
  }
  return found->second.name;
}

bool is_common_name(std::string_view name) {
  return common_names().contains(name);
}

}  // namespace labrun
