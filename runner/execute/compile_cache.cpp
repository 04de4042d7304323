#include "execute/compile_cache.h"

#include <fmt/core.h>

#include "execute/messages.h"
#include "support/error.h"
#include "support/user_cache.h"

namespace labrun {

CacheEntry::CacheEntry(const CompileRequest& request) {
  // An empty Compilation's size stands for the layout, which changes when it gains a member.
  key_ = fmt::format("format 1.{}\n{}\n{} {} {} {}\n", encode(Compilation()).size(),
                     compiler_fingerprint(), static_cast<int>(request.build), request.architecture,
                     request.source.path.filename().string(), request.signature);
  key_ += request.source.text;
  for (const Header& header : request.source.headers) {
    key_ += fmt::format("\n{} {}\n{}", header.name, header.text.size(), header.text);
  }
}

std::optional<Compilation> CacheEntry::load() const {
  const std::optional<std::string> bytes = load_cached(key_);
  try {
    return bytes ? std::optional(decode<Compilation>(*bytes)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void CacheEntry::store(const Compilation& compilation) const {
  store_cached(key_, encode(compilation));
}

}  // namespace labrun
