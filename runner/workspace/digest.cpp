#include "workspace/digest.h"

#include <fmt/core.h>

#include <cstdint>

#include "support/lines.h"

namespace labrun {

std::string digest_of(const SourceTexts& sources) {
  // FNV-1a, where all else uses SHA-256: histories, pictures and drafts store this digest, and with
  // another one every file that a student has passed would count as changed.
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto mix = [&hash](std::string_view bytes) {
    for (const char byte : bytes) {
      hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
  };
  for (const auto& [name, text] : sources) {
    mix(name);
    mix("\r");
    for (const std::string_view line : lines_of(text)) {
      mix(line);
      mix("\n");
    }
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace labrun
