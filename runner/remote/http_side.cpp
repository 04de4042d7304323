#include "remote/http_side.h"

#include <fmt/core.h>
#include <httplib.h>

#include <csignal>

#include "support/lines.h"

namespace labrun::remote {
namespace {

constexpr int connect_seconds = 5;
// The student already has their score, or the verdict on a wrong file, and is waiting to read it.
constexpr int save_seconds = 2;
constexpr std::size_t longest_refusal = 500;
constexpr int http_ok = 200;
constexpr int http_unauthorized = 401;
constexpr int http_too_large = 413;
constexpr int http_too_many = 429;

std::string cause_of(httplib::Error error) {
  switch (error) {
    case httplib::Error::Connection:
    case httplib::Error::ConnectionTimeout:
      return "it cannot be reached";
    case httplib::Error::Read:
    case httplib::Error::Write:
      return "the connection was lost";
    case httplib::Error::SSLConnection:
      return "it does not speak HTTPS. Use the link just as you were sent it, since it may begin "
             "with http://";
    case httplib::Error::SSLServerVerification:
      return "its certificate is not one that this machine trusts. If your institution has a "
             "certificate of its own, name that file in SSL_CERT_FILE";
    default:
      return httplib::to_string(error);
  }
}

}  // namespace

std::string ClassLink::text() const {
  return fmt::format("{}://{}{}/{}{}", scheme, authority, path,
                     token.empty() ? "" : "?token=", token);
}

bool ClassLink::is_loopback() const {
  const std::string with_port = authority + ":";
  return with_port.starts_with("127.0.0.1:") || with_port.starts_with("localhost:") ||
         with_port.starts_with("[::1]:");
}

std::optional<ClassLink> class_link_in(std::string_view typed) {
  const auto take_until = [&typed](std::string_view stops) {
    const std::string_view part = typed.substr(0, typed.find_first_of(stops));
    typed.remove_prefix(part.size());
    return std::string(part);
  };
  ClassLink link{lower_case(take_until(":"))};
  if ((link.scheme != "http" && link.scheme != "https") || !typed.starts_with("://")) {
    return std::nullopt;
  }
  typed.remove_prefix(3);
  link.authority = lower_case(take_until("/?#"));
  link.path = take_until("?#");
  link.path.erase(link.path.find_last_not_of('/') + 1);
  constexpr std::string_view key = "token=";
  if (const std::size_t at = typed.find(key); at != std::string_view::npos) {
    typed.remove_prefix(at + key.size());
    link.token = typed.substr(0, typed.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz"));
  }
  const std::size_t colon = link.authority.rfind(':');
  const std::string port = colon == std::string::npos || link.authority.ends_with(']')
                               ? "1"
                               : link.authority.substr(colon + 1);
  const bool is_plain = link.authority.find_first_not_of(
                            "0123456789abcdefghijklmnopqrstuvwxyz.-_:[]") == std::string::npos &&
                        is_digits(port) && port.size() <= 5;
  return !link.authority.empty() && is_plain ? std::optional(link) : std::nullopt;
}

Answer HttpSide::ask(const Request& request, const StepReport& report) {
  std::signal(SIGPIPE, SIG_IGN);  // Or a host that goes during the upload would end labrun.
  httplib::Client client(fmt::format("{}://{}", link_.scheme, link_.authority));
  if (!client.is_valid()) {
    throw Away("this build of labrun cannot use that kind of link");
  }
  const bool is_brief = request.ask == Ask::save || request.ask == Ask::standing;
  client.set_connection_timeout(is_brief ? save_seconds : connect_seconds);
  client.set_read_timeout(is_brief ? save_seconds : static_cast<int>(silence_seconds));
  client.set_tcp_nodelay(true);

  httplib::Request post;
  post.method = "POST";
  post.path = link_.path + std::string(request_path);
  post.set_header("Authorization", "Bearer " + link_.token);
  post.set_header("Content-Type", "application/json");
  post.set_header("Accept-Encoding", "identity");
  post.body = line_of(request);
  ReplyReader reader(report);
  std::string opening;
  post.content_receiver = [&](const char* bytes, std::size_t count, auto, auto) {
    opening.append(bytes, std::min(count, longest_refusal - opening.size()));
    reader.take({bytes, count});
    return true;
  };
  const httplib::Result response = client.send(post);
  if (reader.answer) {
    return std::move(*reader.answer);
  }
  if (!response) {
    throw Away(cause_of(response.error()));
  }
  const int status = response->status;
  if (status == http_unauthorized || status == http_too_large || status == http_too_many) {
    return {.refusal = opening.empty() ? fmt::format("Its HTTP status was {}.", status) : opening};
  }
  throw Away(status == http_ok
                 ? "it did not answer as `labrun host` does"
                 : fmt::format("`labrun host` is not answering there (HTTP status {})", status));
}

}  // namespace labrun::remote
