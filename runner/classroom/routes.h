// A host's HTTP routes. Each request is admitted by its link's token alone, as one student or as
// the instructor, and no route takes a student's name from a request of theirs.
#pragma once

#include <span>

#include "classroom/links.h"
#include "classroom/student_lab.h"
#include "serve/http.h"

namespace labrun {

// The files of runner/classroom/page.
std::span<const EmbeddedFile> classroom_files();

}  // namespace labrun

namespace labrun::classroom {

struct HostParts {
  Classroom& room;
  Links& links;
  StudentLabs& labs;
};

// The parts must outlive the server's threads.
void add_routes(httplib::Server& server, HostParts host);

}  // namespace labrun::classroom
