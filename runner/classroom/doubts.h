// Finds the versions that the host has yet to judge, although nobody waits for them: one that a
// newer save replaced in the queue, or one that was judged with no GPU or under other pass marks.
#pragma once

#include <string>
#include <vector>

#include "class_db/versions.h"

namespace labrun::classroom {

// How an exercise would be judged now.
struct Judging {
  std::string under;
  int max_points = 0;
  bool has_gpu = false;
};

// Of one student's versions of one exercise, those whose verdict could change which one counts, or
// show that its points came earlier. The one that counts is first, and then the oldest.
std::vector<class_db::Version> versions_in_doubt(std::vector<class_db::Version> versions,
                                                 std::int64_t counted, const Judging& judging);

}  // namespace labrun::classroom
