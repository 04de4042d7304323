// The builds that one check needs. Those that every check needs start at once, side by side.
#pragma once

#include <map>
#include <optional>

#include "execute/check_request.h"
#include "execute/compile_job.h"

namespace labrun {

class CheckBuilds {
 public:
  explicit CheckBuilds(const CheckRequest& request);

  // Each waits for its compiles. The student's builds may have failed.
  const Builds& for_course_card() { return for_architecture(course_card().architecture()); }
  const Builds& for_architecture(int architecture);
  Builds reference();

  CompileJob start_reference_for_gpu(int architecture) const;

 private:
  struct StudentJobs {
    CompileJob checked;
    CompileJob optimised;
  };

  StudentJobs start_student(int architecture) const;
  Builds builds_of(StudentJobs& jobs) const;

  const CheckRequest& request_;
  Source reference_source_;
  StudentJobs student_;
  CompileJob reference_;
  std::optional<CompileJob> against_;
  std::map<int, Builds> by_architecture_;
};

}  // namespace labrun
