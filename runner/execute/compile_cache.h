// Keeps compilations of the course's and labrun's own kernels in the user's cache folder.
#pragma once

#include <optional>
#include <string>

#include "compile/compiler.h"

namespace labrun {

// An entry that is missing, damaged or cannot be written only costs a compile, so nothing throws.
class CacheEntry {
 public:
  explicit CacheEntry(const CompileRequest& request);

  std::optional<Compilation> load() const;
  void store(const Compilation& compilation) const;

 private:
  std::string key_;  // Everything that the compilation depends on.
};

}  // namespace labrun
