#include "serve/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "compile/source.h"
#include "serve/access_check.h"
#include "serve/api.h"
#include "serve/refusal.h"
#include "support/files.h"

namespace labrun::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 8732;
constexpr int ports_to_try = 200;
constexpr int server_error = 500;

constexpr const char* content_policy =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'";

RequestHeaders headers_of(const httplib::Request& request) {
  const bool has_body = request.method != "GET" && request.method != "HEAD";
  return {.host = request.get_header_value("Host"),
          .origin = request.has_header("Origin") ? std::optional(request.get_header_value("Origin"))
                                                 : std::nullopt,
          .token = request.get_param_value("token"),
          .body_of_unknown_size = request.has_header("Transfer-Encoding") ||
                                  request.has_header("Content-Encoding") ||
                                  (has_body && !request.has_header("Content-Length"))};
}

// Runs `job`, and makes the response of whatever it throws. False if it threw.
bool attempt(httplib::Response& response, const std::function<void()>& job) {
  try {
    job();
    return true;
  } catch (const std::exception& failure) {
    const auto* const refusal = dynamic_cast<const Refusal*>(&failure);
    response.status = refusal != nullptr ? static_cast<int>(refusal->status) : server_error;
    response.set_content(failure.what(), "text/plain; charset=utf-8");
    return false;
  }
}

// From a provider, since the library would spend far longer compressing a body than sending it.
void send(httplib::Response& response, Reply reply) {
  if (!reply.version.empty()) {
    response.set_header("ETag", reply.version);
  }
  if (const std::size_t size = reply.body.size(); size > 0) {
    response.set_content_provider(
        size, reply.media_type,
        [body = std::move(reply.body)](std::size_t from, std::size_t count,
                                       httplib::DataSink& sink) {
          return from < body.size() && sink.write(&body[from], std::min(count, body.size() - from));
        });
  }
}

void add_route(httplib::Server& server, Services& services, const Route& route) {
  const httplib::Server::Handler handler = [&services, route](const httplib::Request& request,
                                                              httplib::Response& response) {
    attempt(response, [&] {
      send(response,
           route.answer(services, {.course = services.course.now(),
                                   .query = {request.params.begin(), request.params.end()},
                                   .if_match = request.get_header_value("If-Match"),
                                   .body = request.body}));
    });
  };
  switch (route.method) {
    case Method::get:
      server.Get(route.path, handler);
      break;
    case Method::post:
      server.Post(route.path, handler);
      break;
    case Method::put:
      server.Put(route.path, handler);
      break;
  }
}

void guard(httplib::Server& server, const AccessCheck& access) {
  using Outcome = httplib::Server::HandlerResponse;
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    return attempt(response, [&] { access.admit(headers_of(request)); }) ? Outcome::Unhandled
                                                                         : Outcome::Handled;
  });
  server.set_payload_max_length(max_source_bytes);
  server.set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (response.body.empty()) {
      response.set_content(response.status == static_cast<int>(Status::too_large)
                               ? "That is larger than the 1 MiB that labrun reads."
                               : "The lab has nothing like that.",
                           "text/plain");
    }
  });
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", content_policy},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  // An idle connection would hold a thread, and a refused body would be read as the next request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  // The library's default lets a second server listen on the same port, and share the requests.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
}

bool try_port(httplib::Server& server, int port) {
  const bool is_bound = server.bind_to_port(loopback, port);
  if (!is_bound) {
    server.stop();  // Until then, newer versions of the library refuse to try another.
  }
  return is_bound;
}

int bind_port(httplib::Server& server, std::optional<int> wanted) {
  const int first = wanted.value_or(usual_port);
  for (int port = first; port < first + (wanted ? 1 : ports_to_try); ++port) {
    const int bound =
        port == 0 ? server.bind_to_any_port(loopback) : (try_port(server, port) ? port : 0);
    if (bound > 0) {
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
  if (will_do && try_port(server, last)) {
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
  Services services{live, workspace, {live, workspace, backend}};
  const AccessCheck access;

  httplib::Server server;
  guard(server, access);
  for (const Route& route : routes()) {
    add_route(server, services, route);
  }
  const int bound = bind_familiar_port(server, port, workspace);

  // Threads inherit this, so only the wait below gets these signals, and no save is cut short.
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);

  listening({bound, fmt::format("http://{}:{}/?token={}", loopback, bound, access.token())});
  const std::jthread answering([&] { server.listen_after_bind(); });
  const std::jthread watching([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      services.checks.look_for_saves();
      std::this_thread::sleep_for(2 * SaveWatcher::pause);
    }
  });
  int signal = 0;
  sigwait(&stops, &signal);
  // A second signal ends labrun at once, without waiting for a check.
  pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);
  while (!server.is_running()) {
    std::this_thread::yield();
  }
  server.stop();
}

}  // namespace labrun::serve
