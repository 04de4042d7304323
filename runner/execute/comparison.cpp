#include "execute/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/device.h"
#include "support/error.h"

namespace labrun {
namespace {

constexpr std::size_t examples_shown = 3;

// With just enough digits to tell the value from its neighbours in the type.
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

Finding unwritten_finding(const Argument& output, const Trial& trial,
                          const Comparison& comparison) {
  const std::size_t count = output.element_count(trial.sizes);
  if (output.memory == MemoryKind::pageable || output.memory == MemoryKind::pinned) {
    return {
        FindingKind::unwritten_output,
        fmt::format(
            "{} has no result{}. It is in the host's memory: check that the kernel makes all the "
            "results, that cudaMemcpy brings them all back, and that each copy's size is in bytes.",
            element_name(output, trial.sizes, comparison.first_unwritten),
            comparison.unwritten == 1 ? ""
                                      : fmt::format(", like {} more of the {} elements",
                                                    comparison.unwritten - 1, count))};
  }
  if (comparison.unwritten == count) {
    return {FindingKind::unwritten_output,
            fmt::format("Nothing was written to {}. Check that solve launches a kernel, and that "
                        "the kernel stores its results there.",
                        output.name)};
  }
  return {FindingKind::unwritten_output,
          fmt::format("{} of the {} elements of {} {} never written, starting at {}. Check that "
                      "the grid covers every element (round the number of blocks up), and that "
                      "no guard or early return skips a store.",
                      comparison.unwritten, count, output.name,
                      comparison.unwritten == 1 ? "was" : "were",
                      element_name(output, trial.sizes, comparison.first_unwritten))};
}

const char* advice_for(const std::vector<WrongElement>& examples, ElementType type) {
  const auto is_no_number = [](const WrongElement& element) { return !std::isfinite(element.got); };
  const auto is_near = [](const WrongElement& element) {
    return std::abs(element.got - element.expected) < 0.005 * std::abs(element.expected);
  };
  if (std::ranges::any_of(examples, is_no_number)) {
    return "A NaN or an infinity comes from memory that nothing wrote, from dividing by 0, or from "
           "a value too large for its type: a float ends at 3e38, and FP16 at 65504.";
  }
  if (is_floating(type) && std::ranges::all_of(examples, is_near)) {
    return "These are near misses: look for a dropped term, or a step done in lower precision.";
  }
  return "Work out by hand, at a small size, which inputs reach this result and which should.";
}

Finding wrong_finding(const Argument& output, const Trial& trial, const Comparison& comparison) {
  std::string examples;
  for (const WrongElement& element : comparison.first_wrong) {
    examples += fmt::format("{}{} is {} but should be {}", examples.empty() ? "" : "; ",
                            element_name(output, trial.sizes, element.index),
                            value_text(output.type, element.got),
                            value_text(output.type, element.expected));
  }
  const std::size_t count = output.element_count(trial.sizes);
  const std::string how_many =
      count == 1 ? "The result is wrong"
                 : fmt::format("{} of the {} elements of {} {} wrong", comparison.wrong, count,
                               output.name, comparison.wrong == 1 ? "is" : "are");
  return {FindingKind::wrong_value, fmt::format("{}: {}. {}", how_many, examples,
                                                advice_for(comparison.first_wrong, output.type))};
}

}  // namespace

Comparison compare(const Argument& output, const Trial& trial, std::span<const std::byte> got,
                   std::span<const std::byte> expected, const std::vector<bool>& written) {
  const gpu::Closeness closeness = closeness_for(output, trial);
  const std::size_t step = size_of(output.type);
  Comparison comparison;
  for (std::size_t offset = 0; offset < got.size(); offset += step) {
    const std::span<const std::byte> bytes = got.subspan(offset, step);
    const WrongElement element{offset / step, load_element(output.type, bytes.data()),
                               load_element(output.type, &expected[offset])};
    if (std::isnan(element.expected)) {
      throw Error(fmt::format("the course's reference leaves a NaN in {}, which nothing can match",
                              output.name));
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
                       "{:.2g}, and rounding explains at most {:.2g}. Look for a step done in "
                       "lower precision than the exercise asks for.",
                       output.name, rms, allowed)});
    }
  }
  return findings;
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
  return element_at(buffer, sizes, index).name();
}

}  // namespace labrun
