#include "execute/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "course/members.h"
#include "execute/saved_values.h"
#include "support/error.h"

namespace labrun {
namespace {

const Argument& photo_argument(const Problem& problem) {
  const auto found = std::ranges::find_if(problem.arguments, [](const Argument& argument) {
    return argument.image && starts_with_values(argument) && argument.shape.size() >= 2;
  });
  if (found == problem.arguments.end()) {
    throw Error("{} takes no picture, so it cannot be run on a photo", problem.name);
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

Trial make_named_trial(const Problem& problem, const NamedCase& named, std::uint64_t seed) {
  Trial trial{.sizes = named.sizes, .seed = named.seed.value_or(seed), .named = named};
  for (const Argument& buffer : problem.arguments) {
    if (const auto file = named.inputs.find(buffer.name); file != named.inputs.end()) {
      trial.saved[buffer.name] = saved_values(file->second, buffer, trial.sizes, Stage::input);
    }
    if (const auto file = named.expected.find(buffer.name); file != named.expected.end()) {
      trial.expected[buffer.name] =
          saved_values(file->second, buffer, trial.sizes, Stage::expected);
    }
  }
  return trial;
}

std::string describe_trial(const Problem& problem, const Trial& trial) {
  const std::string sizes = describe(problem, trial.sizes);
  return trial.named.name.empty()
             ? sizes
             : fmt::format("{}{}the case {}", sizes, sizes.empty() ? "" : " in ", trial.named.name);
}

std::string_view dtype_of(const Argument& argument) {
  static constexpr std::array types{"float32", "float64", "float16", "bfloat16", "int8",
                                    "uint8",   "int32",   "uint32",  "int64",    "uint64"};
  return argument.is_buffer() && argument.declared == "bool"
             ? "bool"
             : types.at(static_cast<std::size_t>(argument.type));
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
  Range range{argument.low, argument.high};
  auto sequence = static_cast<gpu::Sequence>(argument.order);
  if (const auto own = trial.named.ranges.find(argument.name); own != trial.named.ranges.end()) {
    range = own->second;
    sequence = argument.order == Order::sorted ? sequence : gpu::Sequence::random;
  } else if (argument.indices) {
    const double length = std::floor((*argument.indices)(trial.sizes));
    const double most =
        std::ldexp(1, static_cast<int>(8 * format.bytes) - (is_unsigned ? 0 : 1)) - 1;
    range = {0, std::clamp(argument.order == Order::offsets ? length : length - 1, 0.0, most)};
  }
  return {key,
          format,
          is_unsigned ? std::max(range.low, 0.0) : range.low,
          range.high,
          trial.integers,
          sequence,
          argument.element_count(trial.sizes)};
}

gpu::Closeness closeness_for(const Argument& argument, const Trial& trial) {
  if (trial.integers) {
    return {format_of(argument.type), 0, 0};
  }
  const auto own = trial.named.absolute.find(argument.name);
  return {
      format_of(argument.type),
      own == trial.named.absolute.end() ? argument.tolerance.absolute(trial.sizes) : own->second,
      argument.tolerance.relative(trial.sizes)};
}

Filler random_filler(const Argument& buffer, const Trial& trial) {
  struct Part {
    ElementType type;
    std::size_t offset;
    gpu::InputRecipe recipe;
  };
  std::vector<Part> parts;
  for (const Argument& part : parts_of(buffer)) {
    parts.push_back({part.type, offset_of(buffer, part), recipe_for(part, trial)});
  }
  return [parts, stride = stride_of(buffer)](std::size_t start, std::span<std::byte> bytes) {
    // The bytes may begin and end inside a struct.
    const std::size_t first = start / stride;
    const std::size_t count = (start + bytes.size() + stride - 1) / stride - first;
    Bytes room(count * stride == bytes.size() ? 0 : count * stride);
    const std::span<std::byte> whole = room.empty() ? bytes : std::span(room);
    std::ranges::fill(whole, std::byte{0});
    for (const auto& [type, offset, recipe] : parts) {
      for (std::size_t index = 0; index < count; ++index) {
        store_element(type, gpu::input_value(recipe, first + index),
                      &whole[index * stride + offset]);
      }
    }
    if (!room.empty()) {
      std::ranges::copy(whole.subspan(start % stride, bytes.size()), bytes.begin());
    }
  };
}

Bytes make_input(const Problem& problem, const Argument& argument, const Trial& trial) {
  const std::size_t count = argument.element_count(trial.sizes);
  const std::size_t step = size_of(argument.type);
  Bytes contents(count * step);
  if (!takes_photo(problem, argument, trial)) {
    random_filler(argument, trial)(0, contents);
    return contents;
  }
  for (std::size_t index = 0; index < count; ++index) {
    store_element(argument.type, trial.photo.pixels.at(index) * white_of(argument.type) / 255,
                  &contents[index * step]);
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
