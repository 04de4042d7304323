#include "sim/code/object.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/lists.h"
#include "support/wording.h"

namespace labrun::sim {

std::string Object::element(std::int64_t offset, std::uint32_t access_bytes) const {
  const std::int64_t size = element_bytes != 0 ? element_bytes : access_bytes;
  std::int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
  if (name.find(' ') != std::string::npos) {
    return fmt::format("element {} of {}", index, name);
  }
  if (is_scalar && index == 0) {
    return name;
  }
  std::string subscripts;
  for (std::size_t axis = dimensions.size(); axis > 1; --axis) {
    const std::int64_t length = std::max(dimensions[axis - 1], 1U);
    subscripts.insert(0, fmt::format("[{}]", index % length));
    index /= length;
  }
  return fmt::format("{}[{}]{}", name, index, subscripts);
}

std::string Object::extent(std::uint32_t access_bytes) const {
  if (dimensions.size() > 1) {
    return fmt::format("{} is declared [{}]", name, joined(dimensions, "]["));
  }
  const std::uint32_t count = bytes / (element_bytes != 0 ? element_bytes : access_bytes);
  const std::string subject = name.find(' ') == std::string::npos ? name : "it";
  return element_bytes != 0 ? fmt::format("{} has {}", subject, counted(count, "element"))
                            : fmt::format("{} has {} bytes, room for {}", subject, bytes,
                                          counted(count, "such element"));
}

}  // namespace labrun::sim
