#include "execute/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "course/members.h"
#include "model/device.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {
namespace {

constexpr std::size_t examples_shown = 3;

// What a finding ends with until the explainer has looked, and if that can say no more.
constexpr std::string_view usual_advice =
    " Run `labrun explain` on the file with a small --size, to see how an element gets its value.";

// Padding does not count.
std::size_t value_count(const Argument& output, const Sizes& sizes) {
  return parts_of(output).size() * parts_of(output).front().element_count(sizes);
}

Finding unwritten_finding(const Argument& output, const Trial& trial,
                          const Comparison& comparison) {
  const std::size_t count = value_count(output, trial.sizes);
  const std::string first = element_name(output, trial.sizes, comparison.first_unwritten);
  std::string facts = fmt::format("{} of the {} elements of {} {} never written, starting at {}.",
                                  comparison.unwritten, count, output.name,
                                  comparison.unwritten == 1 ? "was" : "were", first);
  if (output.memory == MemoryKind::pageable || output.memory == MemoryKind::pinned) {
    facts = fmt::format(
        "{} has no result{}. It is in the host's memory, where cudaMemcpy must bring each result.",
        first,
        comparison.unwritten == 1
            ? ""
            : fmt::format(", like {} more of the {} elements", comparison.unwritten - 1, count));
  } else if (comparison.unwritten == count) {
    facts = fmt::format("Nothing was written to {}.", output.name);
  }
  return {FindingKind::unwritten_output, facts.append(usual_advice)};
}

Finding wrong_finding(const Argument& output, const Trial& trial, const Comparison& comparison) {
  const std::string examples = joined(comparison.first_wrong, "; ", [&](const WrongElement& one) {
    const ElementType type = part_at(output, one.index)->type;
    return fmt::format("{} is {} but should be {}", element_name(output, trial.sizes, one.index),
                       value_text(type, one.got), value_text(type, one.expected));
  });
  const std::size_t count = value_count(output, trial.sizes);
  const std::string how_many =
      count == 1 ? "The result is wrong"
                 : fmt::format("{} of the {} elements of {} {} wrong", comparison.wrong, count,
                               output.name, comparison.wrong == 1 ? "is" : "are");
  return {FindingKind::wrong_value, fmt::format("{}: {}.{}", how_many, examples, usual_advice)};
}

}  // namespace

std::string value_text(ElementType type, double value) {
  if (std::isnan(value)) {
    return "NaN";
  }
  if (!is_floating(type)) {
    return fmt::format("{:.0f}", value);
  }
  return type == ElementType::float64 ? fmt::format("{}", value)
                                      : fmt::format("{}", static_cast<float>(value));
}

Comparison compare(const Argument& output, const Trial& trial, std::span<const std::byte> got,
                   std::span<const std::byte> expected, const std::vector<bool>& written) {
  struct Rule {
    ElementType type;
    std::size_t offset;
    gpu::Closeness closeness;
  };
  std::vector<Rule> rules;
  for (const Argument& part : parts_of(output)) {
    rules.push_back({part.type, offset_of(output, part), closeness_for(part, trial)});
  }
  const std::size_t stride = stride_of(output);
  const std::size_t element_bytes = size_of(output.type);
  Comparison comparison;
  double largest_error = 0;
  for (std::size_t count = 0; count < got.size() / stride * rules.size(); ++count) {
    const auto& [type, within, closeness] = rules[count % rules.size()];
    const std::size_t offset = count / rules.size() * stride + within;
    const std::size_t step = closeness.format.bytes;
    const std::span<const std::byte> bytes = got.subspan(offset, step);
    const WrongElement element{offset / element_bytes, load_element(type, bytes.data()),
                               load_element(type, &expected[offset])};
    if (std::isnan(element.expected)) {
      throw Error("the reference leaves a NaN in {}, which nothing can match", output.name);
    }
    const bool passes = gpu::passes(closeness, element.got, element.expected,
                                    std::ranges::equal(bytes, expected.subspan(offset, step)));
    bool unwritten = false;
    if (written.empty()) {
      unwritten = !passes && output.role == BufferRole::output &&
                  std::ranges::all_of(bytes, [](std::byte byte) { return byte == poison_byte; });
    } else {
      const auto flags = written.begin() + static_cast<std::ptrdiff_t>(offset);
      const auto end = flags + static_cast<std::ptrdiff_t>(step);
      unwritten = std::find(flags, end, false) != end;
    }

    if (unwritten) {
      if (comparison.unwritten++ == 0) {
        comparison.first_unwritten = element.index;
      }
    } else if (!passes) {
      if (comparison.wrong++ < examples_shown) {
        comparison.first_wrong.push_back(element);
      }
    } else if (element.got != element.expected) {
      const double error = element.got - element.expected;
      comparison.squared_error += error * error;
      if (std::abs(error) > largest_error) {
        largest_error = std::abs(error);
        comparison.furthest = element.index;
      }
    }
  }
  return comparison;
}

std::vector<Finding> findings_of(const Argument& output, const Trial& trial,
                                 const Comparison& comparison) {
  std::vector<Finding> findings;
  if (comparison.unwritten > 0) {
    findings.push_back(unwritten_finding(output, trial, comparison));
    findings.back().elements = {element_at(output, trial.sizes, comparison.first_unwritten)};
  }
  if (comparison.wrong > 0) {
    Finding& finding = findings.emplace_back(wrong_finding(output, trial, comparison));
    for (const WrongElement& wrong : comparison.first_wrong) {
      finding.elements.push_back(element_at(output, trial.sizes, wrong.index));
      finding.elements.back().got = wrong.got;
      finding.elements.back().expected = wrong.expected;
    }
  }
  if (findings.empty() && comparison.squared_error > 0 && output.tolerance.rms) {
    const auto count = static_cast<double>(output.element_count(trial.sizes));
    const double rms = std::sqrt(comparison.squared_error / count);
    const double allowed = (*output.tolerance.rms)(trial.sizes);
    if (rms > allowed) {
      findings.push_back(
          {FindingKind::wrong_value,
           fmt::format("Every element of {} is close, but the typical error (root mean square) is "
                       "{:.2g}, and rounding explains at most {:.2g}. Check the constants, and the "
                       "precision of each step.{}",
                       output.name, rms, allowed, usual_advice)});
      findings.back().elements = {element_at(output, trial.sizes, comparison.furthest)};
    }
  }
  return findings;
}

bool is_about_values(const Finding& finding) {
  return !finding.elements.empty() && finding.message.find(usual_advice) != std::string::npos;
}

std::string facts_in(const Finding& finding) {
  return finding.message.substr(0, finding.message.find(usual_advice));
}

std::string remark_in(const Finding& finding) {
  return std::string(trimmed(
      std::string_view(finding.message).substr(facts_in(finding).size() + usual_advice.size())));
}

std::size_t offset_of(const Argument& buffer, const Sizes& sizes, const FindingElement& element) {
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < buffer.shape.size(); ++axis) {
    offset = offset * static_cast<std::size_t>(buffer.shape[axis](sizes)) + element.index.at(axis);
  }
  return offset;
}

Finding input_modified(const Argument& input) {
  return {FindingKind::input_modified,
          fmt::format("The input {} was changed, and it must come back as it was. Keep work in "
                      "progress in shared memory, or in memory from cudaMalloc.",
                      input.name)};
}

FindingElement element_at(const Argument& buffer, const Sizes& sizes, std::size_t offset) {
  FindingElement element{buffer.name, {offset}};
  for (std::size_t axis = buffer.shape.size(); axis-- > 1;) {
    const auto extent = static_cast<std::size_t>(buffer.shape[axis](sizes));
    element.index.insert(element.index.begin() + 1, element.index[0] % extent);
    element.index[0] /= extent;
  }
  return element;
}

std::string element_name(const Argument& buffer, const Sizes& sizes, std::size_t index) {
  FindingElement element = element_at(buffer, sizes, index);
  const Argument* const part = part_at(buffer, index);
  if (part == nullptr || part == &buffer) {
    return element.name();
  }
  element.index.pop_back();
  return element.name() + part->name.substr(buffer.name.size());
}

}  // namespace labrun
