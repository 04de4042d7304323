#include "execute/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/error.h"

namespace labrun {
namespace {

const Argument& photo_argument(const Problem& problem) {
  const auto found = std::ranges::find_if(problem.arguments, [](const Argument& argument) {
    return argument.image && starts_with_values(argument) && argument.shape.size() >= 2;
  });
  if (found == problem.arguments.end()) {
    throw Error(fmt::format("{} takes no picture, so it cannot be run on a photo", problem.name));
  }
  return *found;
}

int channels_of(const Argument& image, const Sizes& sizes) {
  return image.shape.size() > 2 ? static_cast<int>(image.shape[2](sizes)) : 1;
}

gpu::ElementFormat format_of(ElementType type) {
  const auto bytes = static_cast<unsigned>(size_of(type));
  switch (type) {
    case ElementType::bfloat16:
      return {gpu::Encoding::bfloat, bytes};
    case ElementType::int8:
    case ElementType::int32:
    case ElementType::int64:
      return {gpu::Encoding::signed_integer, bytes};
    default:
      return {is_floating(type) ? gpu::Encoding::ieee : gpu::Encoding::unsigned_integer, bytes};
  }
}

// The value of a white pixel.
double white_of(ElementType type) {
  return is_floating(type) ? 1 : 255;
}

Picture picture_of(const Argument& image, const Sizes& sizes, const Bytes& contents) {
  Picture picture{.width = static_cast<int>(image.shape.at(1)(sizes)),
                  .height = static_cast<int>(image.shape.at(0)(sizes)),
                  .channels = channels_of(image, sizes)};
  const std::size_t step = size_of(image.type);
  const double scale = 255 / white_of(image.type);
  for (std::size_t offset = 0; offset < contents.size(); offset += step) {
    const double level = load_element(image.type, &contents[offset]) * scale;
    // A NaN fails the comparison, and so comes out black.
    picture.pixels.push_back(
        static_cast<std::uint8_t>(level > 0 ? std::lround(std::min(level, 255.0)) : 0));
  }
  return picture;
}

}  // namespace

Trial make_trial(const Problem& problem, const Case& test_case, std::uint64_t seed) {
  Trial trial{test_case.sizes, test_case.integers, seed};
  if (!test_case.photo.empty()) {
    const Argument& image = photo_argument(problem);
    trial.photo = read_png(test_case.photo, channels_of(image, trial.sizes));
    trial.sizes[image.shape[0].text()] = trial.photo.height;
    trial.sizes[image.shape[1].text()] = trial.photo.width;
  }
  return trial;
}

Buffer buffer_for(const Argument& argument, const Trial& trial) {
  return {argument.name, argument.role, argument.memory, argument.type,
          argument.element_count(trial.sizes) * size_of(argument.type)};
}

bool takes_photo(const Problem& problem, const Argument& argument, const Trial& trial) {
  return trial.has_photo() && photo_argument(problem).name == argument.name;
}

gpu::InputRecipe recipe_for(const Argument& argument, const Trial& trial) {
  // A case is known by its sizes, so that --size with --seed repeats the inputs of a failed case.
  gpu::Bits key = trial.seed;
  for (const auto& [name, size] : trial.sizes) {
    key = gpu::random_bits(key, std::bit_cast<gpu::Bits>(size));
  }
  for (const char letter : argument.name) {
    key = gpu::random_bits(key, static_cast<unsigned char>(letter));
  }
  const gpu::ElementFormat format = format_of(argument.type);
  const bool is_unsigned = format.encoding == gpu::Encoding::unsigned_integer;
  return {key, format, is_unsigned ? std::max(argument.low, 0.0) : argument.low, argument.high,
          trial.integers};
}

gpu::Closeness closeness_for(const Argument& argument, const Trial& trial) {
  if (trial.integers) {
    return {format_of(argument.type), 0, 0};
  }
  return {format_of(argument.type), argument.tolerance.absolute(trial.sizes),
          argument.tolerance.relative(trial.sizes)};
}

Bytes make_input(const Problem& problem, const Argument& argument, const Trial& trial) {
  const std::size_t count = argument.element_count(trial.sizes);
  const std::size_t step = size_of(argument.type);
  const gpu::InputRecipe recipe = recipe_for(argument, trial);
  const bool from_photo = takes_photo(problem, argument, trial);
  Bytes contents(count * step);
  for (std::size_t index = 0; index < count; ++index) {
    const double value = from_photo ? trial.photo.pixels.at(index) * white_of(argument.type) / 255
                                    : gpu::input_value(recipe, index);
    store_element(argument.type, value, &contents[index * step]);
  }
  return contents;
}

std::vector<ObservedPicture> pictures_of(const Problem& problem, const Trial& trial,
                                         const std::function<Bytes(std::size_t, Stage)>& contents) {
  std::vector<ObservedPicture> pictures;
  const std::vector<Argument> buffers = buffers_of(problem);
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const Argument& buffer = buffers[index];
    const auto add = [&](Stage stage, const char* name) {
      pictures.push_back(
          {buffer.name, name, picture_of(buffer, trial.sizes, contents(index, stage))});
    };
    if (buffer.image && starts_with_values(buffer)) {
      add(Stage::input, "input");
    }
    if (buffer.image && is_result(buffer)) {
      add(Stage::got, "got");
      add(Stage::expected, "expected");
    }
  }
  return pictures;
}

}  // namespace labrun
