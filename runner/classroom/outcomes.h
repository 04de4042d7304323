// What a check makes of a stored version, and what the student is told of it.
#pragma once

#include <optional>
#include <string>

#include "class_db/versions.h"
#include "course/course.h"
#include "remote/protocol.h"

namespace labrun::classroom {

// From what the student's own simulator said. Empty if the host's verdict on that text stands.
std::optional<class_db::Outcome> claimed_outcome(const class_db::Outcome& before,
                                                 const remote::Request& request,
                                                 const std::string& judged_under);

// A worker's Result holds for each time that the student checked this text. A second measurement
// under the same pass marks takes no points away, unless it finds the text wrong.
void store_verdict(class_db::Database& database, const class_db::Version& version,
                   const Result& result, const std::string& judged_under);

// Whether the version that was just sent is the one that counts, and if not, which is.
std::string counting_in_words(const class_db::Version& sent, const class_db::Version& counted);

CountedFile counted_file(const class_db::Version& version);
// Empty if the notebook has no count for it.
std::optional<CountedFile> counted_worksheet(const Exercise& exercise,
                                             const class_db::Version& notebook,
                                             const std::string& text);

}  // namespace labrun::classroom
