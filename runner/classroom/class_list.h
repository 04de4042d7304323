// Who gets an account: the people of a roster, or so many numbered students.
#pragma once

#include <filesystem>
#include <vector>

#include "class_db/accounts.h"

namespace labrun::classroom {

inline constexpr unsigned most_students = 5000;

// A Canvas gradebook, a Moodle worksheet, a table with a column of names or of addresses, or a name
// on each line. Throws an Error that names the file and the cause.
std::vector<class_db::Person> read_class_list(const std::filesystem::path& file);

std::vector<class_db::Person> numbered_students(unsigned count);

// Trims the parts, and lets the address or the name stand in for a missing id. Throws Error if
// there is none of them, or one is not a short line of text.
class_db::Person completed(class_db::Person person);

}  // namespace labrun::classroom
