#include "support/sha256.h"

#include <fmt/core.h>
#include <openssl/sha.h>

#include <array>

#include "support/error.h"
#include "support/lists.h"

namespace labrun {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  if (SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data()) ==
      nullptr) {
    throw Error("OpenSSL cannot compute a SHA-256 hash on this machine.");
  }
  return joined(digest, "", [](unsigned char byte) { return fmt::format("{:02x}", byte); });
}

std::string sha256_of_parts(const std::vector<std::string>& parts) {
  std::string joined;
  for (const std::string& part : parts) {
    joined += fmt::format("{}:{}", part.size(), part);
  }
  return sha256(joined);
}

}  // namespace labrun
