#include "course/npy.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "model/element_type.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"

namespace labrun {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::size_t most_npy_columns = 1024;
constexpr int deepest_dtype = 16;

// What is wrong with a file, in words that follow its name.
struct NpyFault : Error {
  using Error::Error;
};

// Reads the header, which is a Python dictionary.
class NpyHeader {
 public:
  explicit NpyHeader(std::string_view text) : rest_(text) {
    require(take("{"));
    int keys = 0;
    for (; !take("}"); ++keys) {
      const std::string key = quoted();
      require(take(":"));
      if (key == "descr") {
        read_dtype("", 0);
      } else if (key == "shape") {
        shape = tuple();
      } else {
        is_fortran = take("True");
        require(key == "fortran_order" && (is_fortran || take("False")));
      }
      take(",");
    }
    require(keys == 3 && !columns.empty());
  }

  std::vector<std::size_t> shape;
  std::vector<NpyArray::Column> columns;
  std::size_t item_bytes = 0;
  bool is_fortran = false;

 private:
  static void require(bool holds) {
    if (!holds) {
      throw NpyFault("has a damaged header. Save it again with np.save.");
    }
  }

  bool take(std::string_view word) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
    const bool is_next = rest_.starts_with(word);
    rest_.remove_prefix(is_next ? word.size() : 0);
    return is_next;
  }

  std::string quoted() {
    const char mark = take("'") ? '\'' : '"';
    require(mark == '\'' || take("\""));
    std::string text(rest_.substr(0, rest_.find(mark)));
    require(text.size() < rest_.size());
    rest_.remove_prefix(text.size() + 1);
    return text;
  }

  std::vector<std::size_t> tuple() {
    std::vector<std::size_t> lengths;
    require(take("("));
    while (!take(")")) {
      const auto [end, failure] =
          std::from_chars(rest_.data(), rest_.data() + rest_.size(), lengths.emplace_back());
      require(failure == std::errc());
      rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
      take("L");  // Python 2 wrote 3L.
      take(",");
    }
    return lengths;
  }

  // Either '<f4', or a list of (name, dtype) and (name, dtype, shape).
  void read_dtype(const std::string& name, int depth) {
    require(depth < deepest_dtype);
    if (!take("[")) {
      return add_number(name, quoted());
    }
    while (!take("]")) {
      require(take("("));
      const std::string field = quoted();
      require(take(","));
      const std::size_t first = columns.size();
      const std::size_t start = item_bytes;
      const std::string whole =
          name.empty() || field.empty() ? field : fmt::format("{}.{}", name, field);
      read_dtype(whole, depth + 1);
      if (take(",")) {
        repeat(whole, first, item_bytes - start, tuple());
      }
      require(take(")"));
      take(",");
    }
  }

  // Makes the columns from `first` on an array, with names such as "v.0" and "v.1".
  void repeat(const std::string& name, std::size_t first, std::size_t bytes,
              const std::vector<std::size_t>& lengths) {
    const std::vector one(columns.begin() + static_cast<std::ptrdiff_t>(first), columns.end());
    std::size_t count = 1;
    for (const std::size_t length : lengths) {
      count *= std::min(length, most_npy_columns + 1);
      if (count == 0 || first + count * std::max<std::size_t>(one.size(), 1) > most_npy_columns) {
        throw NpyFault("needs from 1 to {} numbers in each item.", most_npy_columns);
      }
    }
    columns.resize(first);
    for (std::size_t index = 0; index < count; ++index) {
      for (NpyArray::Column column : one) {
        column.name.insert(name.size(), "." + std::to_string(index));
        column.offset += index * bytes;
        columns.push_back(column);
      }
    }
    item_bytes += (count - 1) * bytes;
    require(item_bytes <= max_npy_bytes);
  }

  void add_number(const std::string& name, const std::string& code) {
    require(code.size() >= 2);
    const char kind = code[1];
    std::uint16_t bytes = 0;
    std::from_chars(code.data() + 2, code.data() + code.size(), bytes);
    if (kind == 'O') {
      throw NpyFault(
          "holds pickled Python objects, which labrun never loads. Save one array of numbers in "
          "each file, as in np.save('x.npy', x.detach().cpu().numpy()), and no dict or ragged "
          "list.");
    }
    if (kind == 'V' && name.empty() && !columns.empty()) {  // Padding between fields.
      item_bytes += bytes;
      return;
    }
    const std::size_t size = kind == 'c' ? bytes / 2 : bytes;
    const bool is_float = kind == 'f' || kind == 'c';
    if ((!is_float && kind != 'i' && kind != 'u' && kind != 'b') || !std::has_single_bit(size) ||
        size > 8 || (is_float && size == 1)) {
      throw NpyFault(
          "has the dtype '{}'. labrun reads bools, integers, and floats of 16, 32 or 64 bits. Save "
          "bfloat16 as float32, which loses nothing.",
          code);
    }
    for (int half = 0; half < (kind == 'c' ? 2 : 1); ++half, item_bytes += size) {
      columns.push_back({name, is_float ? 'f' : kind, size, item_bytes, code[0] == '>'});
    }
  }

  std::string_view rest_;
};

std::uint64_t bits_in(std::string_view bytes, bool is_big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    bits = bits << 8 |
           static_cast<unsigned char>(bytes[is_big_endian ? index : bytes.size() - 1 - index]);
  }
  return bits;
}

std::string_view what_it_is_instead(std::string_view text) {
  if (text.starts_with("PK")) {
    return "is an archive, as np.savez and torch.save write";
  }
  if (text.starts_with("\x80")) {
    return "is a pickle, which labrun never loads";
  }
  return text.empty() ? "is empty" : "is not a .npy file";
}

std::string in_c_order(std::string_view data, const std::vector<std::size_t>& shape,
                       std::size_t item_bytes) {
  std::string ordered(data);
  for (std::size_t from = 0; from < data.size() / item_bytes; ++from) {
    std::size_t to = 0;
    for (std::size_t rest = from; const std::size_t length : shape) {
      to = to * length + rest % length;
      rest /= length;
    }
    std::memcpy(&ordered[to * item_bytes], &data[from * item_bytes], item_bytes);
  }
  return ordered;
}

}  // namespace

std::string NpyArray::Column::dtype() const {
  const char* const integer = kind == 'u' ? "uint" : "int";
  return kind == 'b' ? "bool" : fmt::format("{}{}", kind == 'f' ? "float" : integer, 8 * bytes);
}

NpyArray::NpyArray(const std::filesystem::path& file) {
  try {
    read(file);
  } catch (const NpyFault& fault) {
    throw Error("{} {}", file.string(), fault.what());
  }
}

void NpyArray::read(const std::filesystem::path& file) {
  std::error_code failure;
  const std::uintmax_t file_bytes = std::filesystem::file_size(file, failure);
  if (failure) {
    throw NpyFault("cannot be read: {}.", failure.message());
  }
  if (file_bytes > max_npy_bytes) {
    throw NpyFault("is over the {} MiB that labrun reads. Save a smaller case, such as a few rows.",
                   max_npy_bytes >> 20);
  }
  const std::string whole = read_file(file);
  std::string_view rest = whole;
  if (!rest.starts_with(npy_magic)) {
    throw NpyFault(
        "{}. Save each array in a file of its own, as in np.save('x.npy', "
        "x.detach().cpu().numpy()).",
        what_it_is_instead(rest));
  }
  const auto next = [&](double bytes) {
    if (bytes > static_cast<double>(rest.size())) {
      throw NpyFault("is cut short: it lacks {:.0f} bytes. Save or copy it again.",
                     bytes - static_cast<double>(rest.size()));
    }
    const std::string_view taken = rest.substr(0, static_cast<std::size_t>(bytes));
    rest.remove_prefix(taken.size());
    return taken;
  };
  const int version = static_cast<unsigned char>(next(8)[npy_magic.size()]);
  if (version < 1 || version > 3) {
    throw NpyFault("has version {} of the .npy format, and labrun reads 1 to 3.", version);
  }
  const NpyHeader header(next(static_cast<double>(bits_in(next(version == 1 ? 2 : 4), false))));
  shape_ = header.shape;
  columns_ = header.columns;
  item_bytes_ = header.item_bytes;
  auto bytes = static_cast<double>(item_bytes_);
  for (const std::size_t length : shape_) {
    bytes *= static_cast<double>(length);
  }
  if (!(bytes > 0)) {
    throw NpyFault("has no elements: its shape is {}.", tuple_text(shape_));
  }
  data_ = header.is_fortran ? in_c_order(next(bytes), shape_, item_bytes_) : next(bytes);
  if (!rest.empty()) {
    throw NpyFault(
        "has {} bytes after its array. Save one array in each file, and copy it as a "
        "binary file, not as text.",
        rest.size());
  }
  if (columns_.size() > 1) {
    shape_.push_back(columns_.size());
  }
}

long double NpyArray::operator[](std::size_t index) const {
  const Column& column = columns_[index % columns_.size()];
  const std::uint64_t bits =
      bits_in({&data_[index / columns_.size() * item_bytes_ + column.offset], column.bytes},
              column.is_big_endian);
  if (column.kind == 'f') {
    const ElementType narrow = column.bytes == 2 ? ElementType::float16 : ElementType::float32;
    return load_element(column.bytes == 8 ? ElementType::float64 : narrow,
                        reinterpret_cast<const std::byte*>(&bits));
  }
  const std::size_t spare = 64 - 8 * column.bytes;
  return column.kind == 'i'
             ? static_cast<long double>(static_cast<std::int64_t>(bits << spare) >> spare)
             : static_cast<long double>(bits);
}

std::string tuple_text(const std::vector<std::size_t>& shape) {
  const std::string text =
      joined(shape, ", ", [](std::size_t length) { return std::to_string(length); });
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

}  // namespace labrun
