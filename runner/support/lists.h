// What is asked of a list again and again, and would take a loop each time. `part` is a function of
// an item, or one of its members.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace labrun {

template <class Items, class Part>
using PartOf = std::decay_t<std::invoke_result_t<Part, const typename Items::value_type&>>;

template <class Items, class Part>
std::vector<PartOf<Items, Part>> mapped(const Items& items, Part part) {
  std::vector<PartOf<Items, Part>> parts;
  parts.reserve(items.size());
  for (const auto& item : items) {
    parts.push_back(std::invoke(part, item));
  }
  return parts;
}

// At least zero.
template <class Items, class Part>
PartOf<Items, Part> largest_of(const Items& items, Part part) {
  PartOf<Items, Part> largest = 0;
  for (const auto& item : items) {
    largest = std::max(largest, std::invoke(part, item));
  }
  return largest;
}

// The parts are texts, or whole numbers. It never starts with `between`.
template <class Items, class Part = std::identity>
std::string joined(const Items& items, std::string_view between, Part part = {}) {
  std::string text;
  for (const auto& item : items) {
    text += text.empty() ? "" : between;
    if constexpr (std::is_integral_v<PartOf<Items, Part>>) {
      text += std::to_string(std::invoke(part, item));
    } else {
      text += std::invoke(part, item);
    }
  }
  return text;
}

}  // namespace labrun
