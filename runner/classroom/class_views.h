// The JSON of the pages that only a host has: a student's standing, and the instructor's views.
#pragma once

#include <string>

#include "classroom/classroom.h"

namespace labrun::classroom {

// Which version of each file counts, and which labs are closed.
std::string standing_json(Classroom& room, const class_db::Account& student);

// The files of a version. `owner` is null for the instructor; anyone else gets only their own.
std::string version_json(Classroom& room, std::int64_t version, const class_db::Account* owner);

// Where each student is, the commonest findings, the queue and the labs.
std::string class_json(Classroom& room);

// How far the class has come on each step of a lab. It names nobody.
std::string ladder_json(Classroom& room, const Lab& lab);

}  // namespace labrun::classroom
