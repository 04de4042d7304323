#include "project/range_changes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <set>

#include "compile/source_text.h"
#include "compile/tokens.h"
#include "course/members.h"
#include "execute/trial.h"

namespace labrun {
namespace {

constexpr std::size_t most_landmarks = 24;

std::set<double> landmarks_in(const GraderDraft& draft, const Source& source) {
  std::set<double> numbers;
  const auto add = [&numbers](double number) {
    if (std::abs(number) > 1e-30 && std::abs(number) < 1e30 && numbers.size() < most_landmarks) {
      numbers.insert(std::abs(number));
    }
  };
  for (const auto& [name, size] : draft.problem.round.sizes) {
    add(std::ranges::count(draft.extents, name, &Extent::name) == 0 ? size : 0);
  }
  std::string text = with_plain_lines(source.text);
  for (const Header& header : source.headers) {
    text += "\n" + with_plain_lines(header.text);
  }
  // A number's token may end at the sign of its exponent, so it is read from the text.
  for (const Token& token : code_tokens(text)) {
    add(token.kind == TokenKind::number ? std::strtod(&text[token.offset], nullptr) : 0);
  }
  return numbers;
}

std::vector<Range> ranges_around(const std::set<double>& landmarks) {
  std::set<double> wider{4, 16, 100, 1e3, 1e4, 1e6};
  std::set<double, std::greater<>> narrower{1e-1, 1e-2, 1e-4, 1e-8};
  for (const double number : landmarks) {
    if (number >= 1) {
      wider.insert(2 * number);
    } else if (number < 0.1) {
      narrower.insert(2 * number);
    }
  }
  std::vector<Range> ranges{{-1, 1}, {0, 1}, {-1, 0}};
  for (const double width : wider) {
    ranges.push_back({-width, width});
  }
  for (const double width : narrower) {
    ranges.push_back({-width, width});
  }
  ranges.push_back({0, 0});
  for (const double number : landmarks) {
    ranges.insert(ranges.end(), {{number, number}, {-number, -number}});
  }
  return ranges;
}

// Within what the type holds. With `keeps_sign`, an input that is never negative stays so.
Range fitted(Range range, const Argument& part, bool keeps_sign) {
  if (keeps_sign && part.low >= 0 && range.low < 0) {
    range.high = std::abs(range.high);
    range.low = part.low < range.high ? part.low : range.high / 2;
  }
  for (double* const end : {&range.low, &range.high}) {
    std::array<std::byte, sizeof(double)> element{};
    store_element(part.type, part.declared == "bool" ? std::min(*end, 1.0) : *end, element.data());
    *end = is_floating(part.type) ? *end : load_element(part.type, element.data());
  }
  return range;
}

}  // namespace

std::vector<RangeChange> range_changes(const GraderDraft& draft, const Source& source) {
  const std::vector<Range> ranges = ranges_around(landmarks_in(draft, source));
  std::vector<RangeChange> changes;
  std::set<std::vector<std::tuple<std::string, double, double>>> seen;
  for (const bool is_bold : {false, true}) {
    // All floating-point inputs together, and then each input alone.
    std::vector<std::vector<const Argument*>> groups(1);
    for (const Argument& buffer : draft.problem.arguments) {
      for (const Argument& part : parts_of(buffer)) {
        const bool is_stated = part.indices || draft.stated_ranges.contains(part.name);
        if (part.is_buffer() && starts_with_values(part) && (is_bold || !is_stated) &&
            part.order != Order::distinct && part.order != Order::offsets) {
          groups.push_back({&part});
          groups.front().insert(groups.front().end(), is_floating(part.type) ? 1 : 0, &part);
        }
      }
    }
    for (const Range& range : ranges) {
      for (const std::vector<const Argument*>& group : groups) {
        RangeChange change;
        std::vector<std::tuple<std::string, double, double>> key;
        for (const Argument* part : group) {
          const Range own = change[part->name] = fitted(range, *part, !is_bold);
          key.emplace_back(part->name, own.low, own.high);
        }
        if (!change.empty() && seen.insert(key).second) {
          changes.push_back(change);
        }
      }
    }
  }
  return changes;
}

}  // namespace labrun
