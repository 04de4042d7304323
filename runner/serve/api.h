// What the lab's page can ask for, apart from HTTP.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "serve/checks.h"
#include "serve/tracer.h"
#include "support/embedded_file.h"

namespace labrun {

// The files of runner/serve/page.
std::span<const EmbeddedFile> serve_files();

}  // namespace labrun

namespace labrun::serve {

// What the routes work with.
struct Services {
  LiveCourse& course;
  const Workspace& workspace;
  Checks checks;
  WorkerPool& tracing;  // Apart from the checks', so that a check never waits for a trace.
  std::mutex writing;   // Held over any change to the workspace.
};

struct Request {
  std::shared_ptr<const Course> course;  // As it was when the request came.
  std::map<std::string, std::string> query;
  std::string if_match;
  std::string body;
};

struct Reply {
  std::string body;
  std::string media_type = "application/json";
  std::string version;  // Of a file.
};

enum class Method { get, post, put };

struct Route {
  Method method = Method::get;
  const char* path = nullptr;
  Reply (*answer)(Services&, const Request&) = nullptr;  // For any thread. May throw.
};

std::span<const Route> routes();

// These throw a Refusal if the request lacks what they read, or the course does.
const std::string& parameter(const Request& request, const std::string& name);
std::int64_t number_in(const Request& request, const std::string& name);
const Exercise& exercise_in(const Request& request);
const Lab& lab_in(const Request& request);

// `data` is the JSON that the page starts with.
Reply lab_page(std::string_view data);

}  // namespace labrun::serve
