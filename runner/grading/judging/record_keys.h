// RecordKeys: everything but the file itself that a result depends on, and the hashes that say so.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "grading/selection.h"

namespace labrun::grading {

struct Conditions {
  std::uint64_t seed = 0;
  Backend backend = Backend::sim;
  std::string gpu;  // The model; empty on the simulator.
};

struct Standard {
  // On the simulator, a rung that has evidence has no speed mark here.
  Exercise exercise;
  Problem problem;
  std::string hash;  // Of its rungs, marks on this GPU, grader, reference and photos.
};

class RecordKeys {
 public:
  // Reads every grader of the selection, and throws Error for a mistake in one.
  RecordKeys(const Selection& selection, Conditions conditions);

  const Conditions& conditions() const { return conditions_; }
  const Standard& standard(const std::string& exercise) const { return standards_.at(exercise); }

  // Of all the selected exercises, and their labs' questions and answer keys.
  const std::string& course_hash() const { return course_hash_; }

  // Names a result. Two files have the same key only if they must be judged the same.
  std::string key(const std::string& exercise, const std::string& source) const;

 private:
  Conditions conditions_;
  std::map<std::string, Standard> standards_;
  std::string course_hash_;
  std::string run_;
};

// labrun, its build, NVRTC and the driver, as this process has them.
const std::map<std::string, std::string>& versions();

}  // namespace labrun::grading
