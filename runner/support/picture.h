// A picture in memory, and reading and writing it as a PNG file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace labrun {

struct Picture {
  int width = 0;
  int height = 0;
  int channels = 0;                  // 1 is grey, 3 is RGB and 4 is RGBA.
  std::vector<std::uint8_t> pixels;  // Row by row, with the channels of a pixel side by side.
  int frames = 1;                    // An animation has several, one after the other in `pixels`.
};

inline constexpr std::uint64_t max_picture_pixels = 64'000'000;

// Converts whatever the file holds to `channels`. Both throw an Error that names the file.
Picture read_png(const std::filesystem::path& path, int channels);

// An animation is written as an animated PNG, whose still image is its last frame.
void write_png(const std::filesystem::path& path, const Picture& picture);

}  // namespace labrun
