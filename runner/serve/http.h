// What the lab's server and a class's host both need of the HTTP library.
#pragma once

#include <httplib.h>

#include <functional>
#include <string>

#include "serve/api.h"

namespace labrun::serve {

// Sets the headers that keep the pages to themselves, and the limits of a connection. `admit` sees
// only a request's headers, and throws a Refusal if its body is not to be read.
void guard(httplib::Server& server, std::size_t most_body_bytes,
           std::function<void(const httplib::Request&)> admit);

// Runs `job`, and makes the response of whatever it throws. False if it threw.
bool attempt(httplib::Response& response, const std::function<void()>& job);

// `answer` is given the request without its course, and may throw.
void add_route(httplib::Server& server, Method method, const std::string& path,
               std::function<Reply(const httplib::Request&, Request)> answer);

// Returns the port, or 0 if it cannot be had. Port 0 is any free one.
int try_port(httplib::Server& server, const std::string& address, int port);

// Call it before any thread starts. Then only `serve_until_stopped` gets SIGINT and SIGTERM, and no
// save is cut short.
void hold_stop_signals();

// After the signal, calls `stopping` and lets the requests in hand end.
void serve_until_stopped(httplib::Server& server, const std::function<void()>& stopping);

}  // namespace labrun::serve
