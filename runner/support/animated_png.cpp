#include "support/animated_png.h"

#include <png.h>
#include <zlib.h>

#include <cstdint>
#include <string_view>

namespace labrun {
namespace {

constexpr std::size_t signature_bytes = 8;
constexpr std::size_t chunk_overhead = 12;  // Its length, its type and its checksum.
constexpr std::uint32_t frames_per_second = 15;
constexpr std::uint32_t pause_in_frames = 12;

std::string word(std::size_t value) {
  std::string bytes(4, '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(value));
  return bytes;
}

std::string chunk(std::string_view type, const std::string& data) {
  const std::string body = std::string(type) + data;
  return word(data.size()) + body +
         word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

// The data of all of a file's chunks of one type.
std::string data_of(std::string_view type, std::string_view file) {
  std::string data;
  for (file.remove_prefix(signature_bytes); !file.empty();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(file.data()));
    if (file.substr(4, 4) == type) {
      data += file.substr(8, length);
    }
    file.remove_prefix(length + chunk_overhead);
  }
  return data;
}

}  // namespace

std::string animated_png(std::span<const std::string> frames) {
  const std::string header = data_of("IHDR", frames.back());
  const std::string width_and_height = header.substr(0, 8);
  const std::string plays_for_ever = word(0);
  std::string file = frames.back().substr(0, signature_bytes) + chunk("IHDR", header);
  file += chunk("acTL", word(frames.size()) + plays_for_ever);
  file += chunk("IDAT", data_of("IDAT", frames.back()));
  std::size_t sequence = 0;
  for (const std::string& frame : frames) {
    const std::uint32_t delay = &frame == &frames.back() ? pause_in_frames : 1;
    // At the offset (0, 0), and last two zeros: the frame stays, and replaces what was there.
    std::string control = word(sequence++);
    control += width_and_height + word(0) + word(0);
    control += word(delay << 16 | frames_per_second) + std::string(2, '\0');
    file += chunk("fcTL", control);
    file += chunk("fdAT", word(sequence++) + data_of("IDAT", frame));
  }
  return file + chunk("IEND", "");
}

}  // namespace labrun
