// An AccessCheck decides, from its headers alone, whether a request may be read at all.
#pragma once

#include <optional>
#include <string>

namespace labrun::serve {

struct RequestHeaders {
  std::string host;
  std::optional<std::string> origin;
  std::string token;
  bool body_of_unknown_size = false;  // Chunked, compressed, or with no length.
};

class AccessCheck {
 public:
  // Makes a fresh token.
  AccessCheck();

  const std::string& token() const { return token_; }

  // Throws a Refusal.
  void admit(const RequestHeaders& headers) const;

 private:
  std::string token_;
};

}  // namespace labrun::serve
