// What one student may ask of the host: so many requests at once, and so many checks in a time.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace labrun::classroom {

inline constexpr int most_open_requests = 16;
inline constexpr double most_checks_in_a_burst = 120;
inline constexpr double checks_per_second = 1;

// For any thread.
class Allowances {
 public:
  // Returns 0 and counts a check, or else the seconds until one is allowed.
  double spend_check(std::int64_t student);

  // The request is open for as long as the result is held. Null if too many are.
  std::shared_ptr<void> open_request(std::int64_t student);

 private:
  struct Use {
    double paid_until = 0;  // The time at which the checks so far would have been allowed singly.
    int open_requests = 0;
  };

  std::mutex turn_;
  std::map<std::int64_t, Use> uses_;
};

}  // namespace labrun::classroom
