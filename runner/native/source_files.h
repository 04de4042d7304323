// The user's own files among all that a program was compiled from, and their texts.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "model/result.h"
#include "native/toolchain.h"

namespace labrun::native {

class SourceFiles {
 public:
  // Nothing under `scratch` is the user's. A SourceLine has the empty name for `first`.
  SourceFiles(const std::string& first, Toolchain tools, const std::filesystem::path& scratch);

  // The name that a SourceLine has for this file, if it is the user's.
  std::optional<std::string> name_of(const std::string& path);

  // The path to show for such a name.
  const std::string& path_of(const std::string& name) const { return paths_.at(name); }
  const SourceTexts& texts() const { return texts_; }

 private:
  Toolchain tools_;
  std::filesystem::path scratch_;
  std::filesystem::path start_ = std::filesystem::current_path();  // The program may leave it.
  std::map<std::filesystem::path, std::string> names_;
  std::map<std::string, std::string> paths_;
  SourceTexts texts_;
};

}  // namespace labrun::native
