#include "execute/saved_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "course/members.h"
#include "support/error.h"

namespace labrun {
namespace {

using Lengths = std::vector<std::size_t>;

std::set<std::size_t> running_products(const Lengths& shape) {
  std::set<std::size_t> products{1};
  for (const std::size_t length : shape) {
    products.insert(*products.rbegin() * length);
  }
  return products;
}

// One may join neighbouring dimensions of the other, as (batch * time, width) does, but a
// transpose is another array.
bool lie_alike(const Lengths& one, const Lengths& other) {
  const std::set<std::size_t> first = running_products(one);
  const std::set<std::size_t> second = running_products(other);
  return *first.rbegin() == *second.rbegin() &&
         (std::ranges::includes(first, second) || std::ranges::includes(second, first));
}

void require_shape(const std::string& file, const NpyArray& array, const Argument& buffer,
                   const Sizes& sizes) {
  Lengths wanted;
  std::string formulas;
  for (const Argument& part = parts_of(buffer).front(); const Formula& extent : part.shape) {
    wanted.push_back(static_cast<std::size_t>(extent(sizes)));
    formulas += (formulas.empty() ? "" : ", ") + extent.text();
  }
  if (buffer.members.size() > 1) {
    wanted.push_back(buffer.members.size());
    formulas += ", and then each member of " + buffer.declared;
  }
  if (!lie_alike(array.shape(), wanted)) {
    throw Error("{} has the shape {}, but {} needs {}, which is {}.", file,
                tuple_text(array.shape()), buffer.name, tuple_text(wanted), formulas);
  }
}

// Where each part is among the numbers of one struct. Fields go by name if they have the members'.
Lengths columns_for(const NpyArray& array, const Argument& buffer) {
  Lengths in_order;
  Lengths by_name;
  for (const Argument& part : parts_of(buffer)) {
    in_order.push_back(in_order.size());
    for (std::size_t column = 0; column < array.columns().size(); ++column) {
      if (buffer.name + "." + array.columns()[column].name == part.name) {
        by_name.push_back(column);
      }
    }
  }
  return by_name.size() == in_order.size() && by_name.size() == array.columns().size() ? by_name
                                                                                       : in_order;
}

// Returns whether the type holds just that value.
bool store_exactly(const Argument& part, long double value, std::byte* to) {
  if (is_floating(part.type)) {
    store_element(part.type, static_cast<double>(value), to);
    return load_element(part.type, to) == value || std::isnan(value);
  }
  const int bits = part.declared == "bool" ? 1 : 8 * static_cast<int>(size_of(part.type));
  const bool is_signed = dtype_of(part).starts_with("int");
  const long double end = std::ldexp(1.0L, is_signed ? bits - 1 : bits);
  if (value != std::trunc(value) || value >= end || value < (is_signed ? -end : 0)) {
    return false;
  }
  const std::uint64_t whole = value < 0 ? static_cast<std::uint64_t>(static_cast<long long>(value))
                                        : static_cast<std::uint64_t>(value);
  std::memcpy(to, &whole, size_of(part.type));
  return true;
}

std::string remedy_for(const Argument& part) {
  if (part.type == ElementType::bfloat16) {
    return "NumPy has no bfloat16, so compute with x.bfloat16(), and save x.bfloat16().float().";
  }
  if (!is_floating(part.type)) {
    return "Give the parameter of solve the file's type, or check that this is the right file.";
  }
  return fmt::format(
      "Convert it with x.astype(np.{0}) or x.to(torch.{0}), compute the expected outputs from "
      "that, and save them all again.",
      dtype_of(part));
}

}  // namespace

Bytes saved_values(const std::filesystem::path& file, const Argument& buffer, const Sizes& sizes,
                   Stage stage) {
  const NpyArray array(file);
  require_shape(file.string(), array, buffer, sizes);
  const std::span<const Argument> parts = parts_of(buffer);
  const Lengths columns = columns_for(array, buffer);
  const std::size_t stride = stride_of(buffer);
  Bytes contents(array.size() / parts.size() * stride);
  for (std::size_t count = 0; count < array.size(); ++count) {
    const std::size_t item = count / parts.size();
    const Argument& part = parts[count % parts.size()];
    const std::size_t index = item * parts.size() + columns[count % parts.size()];
    const NpyArray::Column& column = array.columns()[index % array.columns().size()];
    const long double value = array[index];
    if (stage == Stage::expected && std::isnan(value)) {
      throw Error(
          "{} has a NaN as its element {}, and no output can match a NaN. Save a case without one.",
          file.string(), index);
    }
    const bool is_exact =
        store_exactly(part, value, &contents[item * stride + offset_of(buffer, part)]);
    const bool are_floats = is_floating(part.type) && column.kind == 'f';
    // 16-bit integers for a 16-bit float are most likely its bits.
    const bool may_be_bits =
        is_floating(part.type) && !are_floats && column.bytes == 2 && size_of(part.type) == 2;
    if (may_be_bits || (!is_exact && !(are_floats && stage == Stage::expected))) {
      throw Error("{} holds {}, but solve takes {} as {}{}. {}", file.string(), column.dtype(),
                  part.name, declared_type(part),
                  is_exact ? ""
                           : fmt::format(", which cannot hold its element {}, {}", index,
                                         static_cast<double>(value)),
                  remedy_for(part));
    }
  }
  return contents;
}

}  // namespace labrun
