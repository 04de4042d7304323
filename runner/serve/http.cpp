#include "serve/http.h"

#include <fmt/core.h>

#include <csignal>
#include <thread>

#include "serve/refusal.h"

namespace labrun::serve {
namespace {

constexpr int server_error = 500;

constexpr const char* content_policy =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'";

// From a provider, since the library would spend far longer compressing a body than sending it.
void send_reply(httplib::Response& response, Reply reply) {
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

// The limit on a body would not hold for one that is chunked, compressed, or has no length.
void require_known_size(const httplib::Request& request) {
  const bool has_body = request.method != "GET" && request.method != "HEAD";
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (has_body && !request.has_header("Content-Length"))) {
    throw Refusal(Status::length_required, "Send the body uncompressed, with a Content-Length.");
  }
}

sigset_t stop_signals() {
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  return stops;
}

}  // namespace

void guard(httplib::Server& server, std::size_t most_body_bytes,
           std::function<void(const httplib::Request&)> admit) {
  using Outcome = httplib::Server::HandlerResponse;
  server.set_pre_routing_handler(
      [admit = std::move(admit)](const httplib::Request& request, httplib::Response& response) {
        const auto examine = [&] {
          admit(request);
          require_known_size(request);
        };
        return attempt(response, examine) ? Outcome::Unhandled : Outcome::Handled;
      });
  server.set_payload_max_length(most_body_bytes);
  server.set_error_handler([most_body_bytes](const httplib::Request&, httplib::Response& response) {
    if (response.body.empty()) {
      response.set_content(response.status == static_cast<int>(Status::too_large)
                               ? fmt::format("That is larger than the {} MiB that labrun reads.",
                                             most_body_bytes >> 20)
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
}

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

void add_route(httplib::Server& server, Method method, const std::string& path,
               std::function<Reply(const httplib::Request&, Request)> answer) {
  const httplib::Server::Handler handler = [answer = std::move(answer)](
                                               const httplib::Request& request,
                                               httplib::Response& response) {
    attempt(response, [&] {
      send_reply(response, answer(request, {.query = {request.params.begin(), request.params.end()},
                                            .if_match = request.get_header_value("If-Match"),
                                            .body = request.body}));
    });
  };
  switch (method) {
    case Method::get:
      server.Get(path, handler);
      break;
    case Method::post:
      server.Post(path, handler);
      break;
    case Method::put:
      server.Put(path, handler);
      break;
  }
}

int try_port(httplib::Server& server, const std::string& address, int port) {
  // The library's default lets a second server listen on the same port, and share the requests.
  const auto listener = std::make_shared<int>(-1);
  server.set_socket_options([listener](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *listener = socket;
  });
  const int bound = port == 0 ? server.bind_to_any_port(address)
                              : (server.bind_to_port(address, port) ? port : 0);
  if (bound <= 0) {
    server.stop();  // Until then, newer versions of the library refuse to try another.
    return 0;
  }
  listen(*listener, SOMAXCONN);  // The library lets only five connections wait.
  return bound;
}

void hold_stop_signals() {
  const sigset_t stops = stop_signals();
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);
}

void serve_until_stopped(httplib::Server& server, const std::function<void()>& stopping) {
  const std::jthread answering([&] { server.listen_after_bind(); });
  const sigset_t stops = stop_signals();
  int signal = 0;
  sigwait(&stops, &signal);
  // A second signal ends labrun at once, without waiting for a check.
  pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);
  while (!server.is_running()) {
    std::this_thread::yield();
  }
  stopping();
  server.stop();
}

}  // namespace labrun::serve
