#include "serve/server.h"

#include <fmt/core.h>

#include <fstream>
#include <thread>

#include "compile/source.h"
#include "remote/joining.h"
#include "serve/http.h"
#include "serve/refusal.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/sha256.h"

namespace labrun::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 8732;
constexpr int ports_to_try = 200;

// Any port will do, since a tunnel may end at another one. Any other name may be a web site's that
// has been pointed at this machine.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') {
    host = host.substr(0, colon);
  }
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

void admit(const httplib::Request& request, const std::string& token) {
  const std::string host = lower_case(request.get_header_value("Host"));
  if (!is_loopback(host)) {
    throw Refusal(Status::forbidden,
                  "The lab answers only to 127.0.0.1 and localhost. From another machine, use the "
                  "SSH tunnel that labrun serve printed.");
  }
  if (request.has_header("Origin") &&
      lower_case(request.get_header_value("Origin")) != "http://" + host) {
    throw Refusal(Status::forbidden, "The lab answers only to its own page.");
  }
  // Hashes are compared, so that the time taken tells nothing of the token.
  if (sha256(request.get_param_value("token")) != sha256(token)) {
    throw Refusal(Status::unauthorized,
                  "Open the whole address that labrun serve printed, with its token. The token is "
                  "new each time it starts.");
  }
}

int bind_port(httplib::Server& server, std::optional<int> wanted) {
  const int first = wanted.value_or(usual_port);
  for (int port = first; port < first + (wanted ? 1 : ports_to_try); ++port) {
    if (const int bound = try_port(server, loopback, port); bound > 0) {
      return bound;
    }
  }
  throw Error(
      "cannot listen on port {}: it is in use, or not yours to take. --port 0 picks a free one.",
      first);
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
  const std::string token = remote::new_secret();

  httplib::Server server;
  guard(server, max_source_bytes, [&](const httplib::Request& request) { admit(request, token); });
  for (const Route& route : routes()) {
    add_route(server, route.method, route.path, [&](const httplib::Request&, Request request) {
      request.course = live.now();
      return route.answer(services, request);
    });
  }
  const int bound = bind_familiar_port(server, port, workspace);

  hold_stop_signals();
  listening({bound, fmt::format("http://{}:{}/?token={}", loopback, bound, token)});
  const std::jthread watching([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      services.checks.look_for_saves();
      std::this_thread::sleep_for(2 * SaveWatcher::pause);
    }
  });
  serve_until_stopped(server, [] {});
}

}  // namespace labrun::serve
