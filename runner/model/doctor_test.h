// A DoctorTest: one thing that `labrun doctor` tried on this machine.
#pragma once

#include <string>

namespace labrun {

enum class Health { good, limited, broken };

struct DoctorTest {
  std::string topic;
  Health health = Health::good;
  std::string detail;  // What was found, or what is lost and how to get it.
};

}  // namespace labrun
