// When a class's host got each part of a student's work. A change that earns nothing new, such as a
// faster version on the same rung or a right answer spelt another way, does not move a part's time.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "class_db/versions.h"
#include "course/questions.h"
#include "grading/intake/student.h"
#include "workspace/notebook.h"

namespace labrun::grading {

class HostTimes {
 public:
  HostTimes(class_db::Database& database, const Course& course)
      : database_(&database), course_(&course) {}

  // `counted` are one student's versions, and at least one. If no part earns anything, the time is
  // that of the earliest.
  Arrival arrival_of(const std::vector<class_db::Version>& counted);

 private:
  // What a lab's notebook is marked by.
  struct Key {
    std::vector<Question> questions;
    std::map<const Exercise*, Problem> worksheets;
  };

  const Key& key_of(const Lab& lab);
  std::map<std::string, int> merits_of(const class_db::Version& notebook);
  void add_notebook_parts(Arrival& arrival, const class_db::Version& counted);

  class_db::Database* database_;
  const Course* course_;
  std::map<const Lab*, Key> keys_;
};

}  // namespace labrun::grading
