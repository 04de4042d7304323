#include "serve/access_check.h"

#include <string_view>

#include "remote/joining.h"
#include "serve/refusal.h"
#include "support/lines.h"

namespace labrun::serve {
namespace {

// Any port will do, since a tunnel may end at another one. Any other name may be a web site's that
// has been pointed at this machine.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') {
    host = host.substr(0, colon);
  }
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

// Takes as long wherever the first difference lies.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) {
    return false;
  }
  int differences = 0;
  for (std::size_t index = 0; index < secret.size(); ++index) {
    differences |= given[index] ^ secret[index];
  }
  return differences == 0;
}

}  // namespace

AccessCheck::AccessCheck() : token_(remote::new_secret()) {}

void AccessCheck::admit(const RequestHeaders& headers) const {
  const std::string host = lower_case(headers.host);
  if (!is_loopback(host)) {
    throw Refusal(Status::forbidden,
                  "The lab answers only to 127.0.0.1 and localhost. From another machine, use the "
                  "SSH tunnel that labrun serve printed.");
  }
  if (headers.origin && lower_case(*headers.origin) != "http://" + host) {
    throw Refusal(Status::forbidden, "The lab answers only to its own page.");
  }
  if (!same_secret(headers.token, token_)) {
    throw Refusal(Status::unauthorized,
                  "Open the whole address that labrun serve printed, with its token. The token is "
                  "new each time it starts.");
  }
  if (headers.body_of_unknown_size) {
    throw Refusal(Status::length_required, "Send the body uncompressed, with a Content-Length.");
  }
}

}  // namespace labrun::serve
