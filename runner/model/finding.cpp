#include "model/finding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/lists.h"

namespace labrun {

std::string_view name_of(FindingKind kind) {
  static constexpr std::array names{"compile_error",
                                    "bad_launch",
                                    "host_access",
                                    "out_of_bounds",
                                    "misaligned",
                                    "uninitialized_read",
                                    "race",
                                    "barrier_divergence",
                                    "bad_shuffle",
                                    "assertion",
                                    "unwritten_output",
                                    "wrong_value",
                                    "input_modified",
                                    "timeout",
                                    "uncoalesced",
                                    "bank_conflict",
                                    "divergence",
                                    "spill",
                                    "low_occupancy",
                                    "low_reuse",
                                    "same_value_write",
                                    "unsupported",
                                    "serial_wgmma",
                                    "warning"};
  static_assert(names.size() == static_cast<std::size_t>(last_finding_kind) + 1);
  return names.at(static_cast<std::size_t>(kind));
}

std::string FindingThread::in_words() const {
  const auto text = [](const std::vector<std::uint32_t>& indices) {
    return indices.size() == 1 ? std::to_string(indices[0])
                               : fmt::format("({})", joined(indices, ", "));
  };
  return thread.empty() ? "solve" : fmt::format("thread {} of block {}", text(thread), text(block));
}

std::string FindingElement::name() const {
  return fmt::format("{}[{}]", buffer, joined(index, "]["));
}

const Finding* first_error(const std::vector<Finding>& findings) {
  const auto found = std::ranges::find_if(findings, is_error, &Finding::kind);
  return found == findings.end() ? nullptr : &*found;
}

}  // namespace labrun
