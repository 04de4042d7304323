#include "execute/check_builds.h"

namespace labrun {

CheckBuilds::CheckBuilds(const CheckRequest& request)
    : request_(request),
      reference_source_(read_source(request.problem.reference)),
      student_(start_student(course_card().architecture())),
      reference_({reference_source_, Build::trusted, course_card().architecture(),
                  signature_of(request.problem)},
                 Author::course) {
  if (!request.problem.against.empty()) {
    against_.emplace(CompileRequest{read_source(request.problem.against), Build::trusted,
                                    course_card().architecture(), signature_of(request.problem)},
                     Author::course);
  }
}

Builds CheckBuilds::reference() {
  return {.interpreted = reference_.result(),
          .against = against_ ? against_->result() : Compilation()};
}

const Builds& CheckBuilds::for_architecture(int architecture) {
  if (const auto known = by_architecture_.find(architecture); known != by_architecture_.end()) {
    return known->second;
  }
  if (architecture == course_card().architecture()) {
    return by_architecture_[architecture] = builds_of(student_);
  }
  StudentJobs jobs = start_student(architecture);
  return by_architecture_[architecture] = builds_of(jobs);
}

CompileJob CheckBuilds::start_reference_for_gpu(int architecture) const {
  return {{reference_source_, Build::optimised, architecture, signature_of(request_.problem)},
          Author::course};
}

CheckBuilds::StudentJobs CheckBuilds::start_student(int architecture) const {
  const std::string signature = signature_of(request_.problem);
  return {{{request_.source, Build::checked, architecture, signature}, Author::student},
          {{request_.source, Build::optimised, architecture, signature}, Author::student}};
}

Builds CheckBuilds::builds_of(StudentJobs& jobs) const {
  return {jobs.checked.result(), jobs.optimised.result(), texts_of(request_.source)};
}

}  // namespace labrun
