// An array from a .npy file, as NumPy saves one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace labrun {

inline constexpr std::size_t max_npy_bytes = std::size_t{64} << 20;

class NpyArray {
 public:
  // One number of each item. A complex number has two, and a structured item one for each field.
  struct Column {
    std::string name;  // "pos.x"; empty unless the dtype is structured.
    char kind = 'f';   // As in a dtype: 'f', 'i', 'u' or 'b'.
    std::size_t bytes = 0;
    std::size_t offset = 0;
    bool is_big_endian = false;

    std::string dtype() const;  // "float32".
  };

  // Throws an Error that names the file, and says how to save one that can be read.
  explicit NpyArray(const std::filesystem::path& file);

  // With one more dimension if there are several columns.
  const std::vector<std::size_t>& shape() const { return shape_; }
  const std::vector<Column>& columns() const { return columns_; }
  std::size_t size() const { return data_.size() / item_bytes_ * columns_.size(); }

  // In C order. A long double holds every 64-bit integer.
  long double operator[](std::size_t index) const;

 private:
  void read(const std::filesystem::path& file);

  std::vector<std::size_t> shape_;
  std::vector<Column> columns_;
  std::size_t item_bytes_ = 0;
  std::string data_;
};

// As Python prints a shape: "(3, 4)", "(3,)".
std::string tuple_text(const std::vector<std::size_t>& shape);

}  // namespace labrun
