#include "runtime/failed_call.h"

namespace labrun {

void blame_failed_call(const std::optional<Finding>& call, std::vector<Finding>& findings) {
  // A race or a stray access is a fault whether or not that call had worked.
  const auto can_follow_from_it = [](const Finding& finding) {
    using enum FindingKind;
    return finding.kind == unwritten_output || finding.kind == wrong_value ||
           finding.kind == uninitialized_read || finding.kind == assertion ||
           finding.kind == bad_launch;
  };
  if (call && std::erase_if(findings, can_follow_from_it) > 0) {
    std::erase_if(findings, [&](const Finding& advice) { return advice.where == call->where; });
    findings.insert(findings.begin(), *call);
  }
}

}  // namespace labrun
