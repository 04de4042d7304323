// Changes to a file's tokens that keep every line's number.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compile/outlined_file.h"

namespace labrun {

class Edits {
 public:
  explicit Edits(const OutlinedFile& file) : file_(file) {}

  // Directives among the tokens stay, since an #if or a #define there also governs what follows.
  void replace(std::size_t first, std::size_t last, std::string text);
  void insert_before(std::size_t token, std::string text);
  void insert_after(std::size_t token, std::string text);

  bool replaces(std::size_t token) const;

  StudentFile apply() const;

 private:
  struct Edit {
    std::size_t offset = 0;
    std::size_t first = 0;  // The tokens that go.
    std::size_t end = 0;
    std::string text;
  };

  const OutlinedFile& file_;
  std::vector<Edit> edits_;
};

}  // namespace labrun
