#include "classroom/allowance.h"

#include <algorithm>
#include <chrono>

namespace labrun::classroom {

double Allowances::spend_check(std::int64_t student) {
  const double now =
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  const std::scoped_lock lock(turn_);
  double& paid_until = uses_[student].paid_until;
  const double next = std::max(paid_until, now) + 1 / checks_per_second;
  if (const double wait = next - now - most_checks_in_a_burst / checks_per_second; wait > 0) {
    return wait;
  }
  paid_until = next;
  return 0;
}

std::shared_ptr<void> Allowances::open_request(std::int64_t student) {
  const std::scoped_lock lock(turn_);
  Use& use = uses_[student];
  if (use.open_requests >= most_open_requests) {
    return nullptr;
  }
  ++use.open_requests;
  return {&use, [this](Use* closing) {
            const std::scoped_lock again(turn_);
            --closing->open_requests;
          }};
}

}  // namespace labrun::classroom
