#include "serve/server.h"

#include <fmt/core.h>

#include <fstream>
#include <thread>

#include "compile/source.h"
#include "serve/access_check.h"
#include "serve/http.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 8732;
constexpr int ports_to_try = 200;

RequestHeaders headers_of(const httplib::Request& request) {
  return {.host = request.get_header_value("Host"),
          .origin = request.has_header("Origin") ? std::optional(request.get_header_value("Origin"))
                                                 : std::nullopt,
          .token = request.get_param_value("token"),
          .body_of_unknown_size = has_body_of_unknown_size(request)};
}

void guard(httplib::Server& server, const AccessCheck& access) {
  using Outcome = httplib::Server::HandlerResponse;
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    return attempt(response, [&] { access.admit(headers_of(request)); }) ? Outcome::Unhandled
                                                                         : Outcome::Handled;
  });
  harden(server, max_source_bytes);
}

int bind_port(httplib::Server& server, std::optional<int> wanted) {
  const int first = wanted.value_or(usual_port);
  for (int port = first; port < first + (wanted ? 1 : ports_to_try); ++port) {
    if (const int bound = try_port(server, loopback, port); bound > 0) {
      return bound;
    }
  }
  throw Error(fmt::format(
      "cannot listen on port {}: it is in use, or not yours to take. --port 0 picks a free one.",
      first));
}

// What is typed while the lab is stopped waits in the browser, under the page's port. So where any
// port will do, the lab takes its last one again if that is free.
int bind_familiar_port(httplib::Server& server, std::optional<int> wanted,
                       const Workspace& workspace) {
  const std::filesystem::path file = workspace.record_file().replace_filename("port");
  std::uint16_t last = 0;
  std::ifstream(file) >> last;
  const bool will_do =
      wanted ? wanted == 0 && last > 0 : last >= usual_port && last < usual_port + ports_to_try;
  if (will_do && try_port(server, loopback, last) > 0) {
    return last;
  }
  const int bound = bind_port(server, wanted);
  try {
    write_file(file, fmt::format("{}\n", bound));
  } catch (const Error&) {
    return bound;  // A workspace that cannot be written to can still be read.
  }
  return bound;
}

}  // namespace

void run_lab(const Course& course, const Workspace& workspace, std::optional<Backend> backend,
             std::optional<int> port, const std::function<void(const ServerAddress&)>& listening) {
  LiveCourse live(course, workspace);
  WorkerPool checking(1);
  WorkerPool tracing(1);
  Services services{live, workspace, {live, workspace, backend, checking}, tracing};
  const AccessCheck access;

  httplib::Server server;
  guard(server, access);
  for (const Route& route : routes()) {
    add_route(server, route.method, route.path, [&](const httplib::Request&, Request request) {
      request.course = live.now();
      return route.answer(services, request);
    });
  }
  const int bound = bind_familiar_port(server, port, workspace);

  hold_stop_signals();
  listening({bound, fmt::format("http://{}:{}/?token={}", loopback, bound, access.token())});
  const std::jthread watching([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      services.checks.look_for_saves();
      std::this_thread::sleep_for(2 * SaveWatcher::pause);
    }
  });
  serve_until_stopped(server, [] {});
}

}  // namespace labrun::serve
