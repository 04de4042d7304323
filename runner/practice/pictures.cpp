#include "practice/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "execute/trial.h"
#include "support/error.h"
#include "support/files.h"
#include "workspace/saved_pictures.h"

namespace labrun {
namespace {

constexpr int difference_gain = 8;               // A few levels of grey are otherwise invisible.
constexpr double most_photo_pixels = 640 * 480;  // What the simulator checks while one waits.

// Black where they agree, and brighter the more the worst channel differs.
Picture difference_of(const Picture& got, const Picture& expected) {
  const auto channels = static_cast<std::size_t>(got.channels);
  Picture difference{got.width, got.height, 1, {}, got.frames};
  difference.pixels.resize(got.pixels.size() / channels);
  for (std::size_t index = 0; index < got.pixels.size(); ++index) {
    const int level = difference_gain * std::abs(got.pixels[index] - expected.pixels.at(index));
    std::uint8_t& pixel = difference.pixels[index / channels];
    pixel = std::max(pixel, static_cast<std::uint8_t>(std::min(level, 255)));
  }
  return difference;
}

// Each pixel is the mean of a square of `factor` by `factor`, or of what an edge leaves of one.
Picture scaled_down(const Picture& photo, int factor) {
  Picture small{(photo.width + factor - 1) / factor, (photo.height + factor - 1) / factor,
                photo.channels};
  std::vector<int> sums(static_cast<std::size_t>(small.width * small.height * small.channels));
  std::vector<int> counts(sums.size());
  auto level = photo.pixels.begin();
  for (int y = 0; y < photo.height; ++y) {
    for (int x = 0; x < photo.width; ++x) {
      for (int channel = 0; channel < photo.channels; ++channel) {
        const int index = (y / factor * small.width + x / factor) * small.channels + channel;
        const auto to = static_cast<std::size_t>(index);
        sums[to] += *level++;
        ++counts[to];
      }
    }
  }
  for (std::size_t index = 0; index < sums.size(); ++index) {
    small.pixels.push_back(
        static_cast<std::uint8_t>((sums[index] + counts[index] / 2) / counts[index]));
  }
  return small;
}

void refuse_jpeg(const std::filesystem::path& photo) {
  std::array<char, 2> opening{};
  std::ifstream(photo, std::ios::binary).read(opening.data(), opening.size());
  if (std::string_view(opening.data(), opening.size()) == "\xff\xd8") {
    throw Error(
        "{} is a JPEG, and labrun reads PNG only. Export it as PNG from a picture viewer; renaming "
        "it is not enough.",
        photo.string());
  }
}

}  // namespace

std::vector<std::string> save_pictures(const std::vector<ObservedPicture>& pictures,
                                       const std::filesystem::path& folder,
                                       const std::string& digest) {
  for (const SavedPicture& old : saved_pictures(folder)) {
    std::error_code ignored;
    std::filesystem::remove(old.file, ignored);
  }
  std::vector<std::string> saved;
  const auto save = [&](const std::string& argument, std::string_view stage,
                        const Picture& picture) {
    write_png(saved.emplace_back(folder / fmt::format("{}.{}.png", argument, stage)), picture);
  };
  const Picture* got = nullptr;  // An output's picture comes just before its expected one.
  for (const auto& [argument, stage, picture] : pictures) {
    if (stage == "input") {
      save(argument, "before", picture);
    } else if (stage == "got") {
      save(argument, "after", picture);
      got = &picture;
    } else if (got != nullptr) {
      save(argument, "expected", picture);
      save(argument, "difference", difference_of(*got, picture));
    }
  }
  if (!saved.empty()) {
    write_file(maker_file(folder), digest);
  }
  return saved;
}

Case photo_case(const Problem& problem, const std::filesystem::path& photo,
                const std::filesystem::path& folder, std::vector<std::string>& notes) {
  // Sizes other than the picture's, such as a filter's radius, are those of the course's photo.
  const auto shipped =
      std::ranges::find_if(problem.cases, [](const Case& one) { return !one.photo.empty(); });
  Case own{.sizes = (shipped == problem.cases.end() ? problem.round : *shipped).sizes,
           .photo = photo};
  refuse_jpeg(photo);
  const Picture whole = make_trial(problem, own, 0).photo;
  const double pixels = static_cast<double>(whole.width) * whole.height;
  if (pixels > most_photo_pixels) {
    const Picture small =
        scaled_down(whole, static_cast<int>(std::ceil(std::sqrt(pixels / most_photo_pixels))));
    own.photo = folder / "scaled_photo.png";
    write_png(own.photo, small);
    notes.push_back(
        fmt::format("Your photo is too large for the simulator, so a copy of it was scaled from {} "
                    "x {} to {} x {}.",
                    whole.width, whole.height, small.width, small.height));
  }
  return own;
}

}  // namespace labrun
