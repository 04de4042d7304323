// A request that the server turns down, with the HTTP status that says why.
#pragma once

#include <string>

#include "support/error.h"

namespace labrun::serve {

enum class Status {
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  length_required = 411,
  changed_on_disk = 412,
  too_large = 413,
  too_many = 429,
};

class Refusal : public Error {
 public:
  Refusal(Status why, const std::string& message) : Error(message), status(why) {}
  Status status;
};

}  // namespace labrun::serve
