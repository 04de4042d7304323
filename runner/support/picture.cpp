#include "support/picture.h"

#include <png.h>

#include <memory>
#include <string>

#include "support/animated_png.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {
namespace {

png_uint_32 format_of(int channels, const std::filesystem::path& path) {
  switch (channels) {
    case 1:
      return PNG_FORMAT_GRAY;
    case 3:
      return PNG_FORMAT_RGB;
    case 4:
      return PNG_FORMAT_RGBA;
    default:
      throw Error("{}: a picture has 1, 3 or 4 channels, not {}", path.string(), channels);
  }
}

std::string encode(const Picture& picture, const std::uint8_t* frame,
                   const std::filesystem::path& path) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = format_of(picture.channels, path),
                  .flags = picture.frames > 1 ? PNG_IMAGE_FLAG_FAST : 0U};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, frame, 0, nullptr) == 0) {
    throw Error("cannot write {}: {}", path.string(), image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace

Picture read_png(const std::filesystem::path& path, int channels) {
  const std::string file = read_file(path);
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
  const auto unreadable = [&] {
    return Error("cannot read {} as a PNG picture ({}). Export it as PNG again.", path.string(),
                 file.empty() ? "it is empty" : image.message);
  };
  if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) {
    throw unreadable();
  }
  if (std::uint64_t{image.width} * image.height > max_picture_pixels) {
    throw Error("{} is {} x {} pixels, and the limit is {} megapixels. Scale it down.",
                path.string(), image.width, image.height, max_picture_pixels / 1'000'000);
  }
  image.format = format_of(channels, path);
  // Otherwise a 16-bit file is taken for linear light, and comes out brighter than its 8-bit twin.
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Picture picture{static_cast<int>(image.width), static_cast<int>(image.height), channels};
  picture.pixels.resize(PNG_IMAGE_SIZE(image));
  if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) {
    throw unreadable();
  }
  return picture;
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
  std::vector<std::string> frames(static_cast<std::size_t>(picture.frames));
  const std::size_t frame_bytes = picture.pixels.size() / frames.size();
  for (std::size_t index = 0; index < frames.size(); ++index) {
    frames[index] = encode(picture, picture.pixels.data() + index * frame_bytes, path);
  }
  write_file(path, frames.size() == 1 ? frames.front() : animated_png(frames));
}

}  // namespace labrun
