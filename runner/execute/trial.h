// A Trial: one case of a problem made concrete, with its buffers, inputs and tolerances.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "course/problem.h"
#include "gpu/kernels/element_rules.h"
#include "model/observation.h"

namespace labrun {

using Bytes = std::vector<std::byte>;

struct Trial {
  Sizes sizes;
  bool integers = false;
  std::uint64_t seed = 0;
  Picture photo;                          // Has no pixels unless the case names a photo.
  NamedCase named;                        // Has no name unless the trial is one.
  std::map<std::string, Bytes> saved;     // What its `inputs` hold,
  std::map<std::string, Bytes> expected;  // and its `expected`.

  bool has_photo() const { return !photo.pixels.empty(); }
};

// Reads the case's photo, if it has one, and takes the height and width from it.
Trial make_trial(const Problem& problem, const Case& test_case, std::uint64_t seed);

// Reads the case's files.
Trial make_named_trial(const Problem& problem, const NamedCase& named, std::uint64_t seed);

// As a finding has it: the sizes, and the name of a case that has one.
std::string describe_trial(const Problem& problem, const Trial& trial);

// As NumPy, CuPy and PyTorch all spell its type.
std::string_view dtype_of(const Argument& argument);

inline bool starts_with_values(const Argument& argument) {
  return argument.role == BufferRole::input || argument.role == BufferRole::in_out;
}

inline bool is_result(const Argument& argument) {
  return argument.role == BufferRole::output || argument.role == BufferRole::in_out;
}

Buffer buffer_for(const Argument& argument, const Trial& trial);

// Whether the trial's photo, and not random numbers, fills this argument.
bool takes_photo(const Problem& problem, const Argument& argument, const Trial& trial);

// Both are for one part of a buffer.
gpu::InputRecipe recipe_for(const Argument& argument, const Trial& trial);
gpu::Closeness closeness_for(const Argument& argument, const Trial& trial);

// Writes the random bytes of an input, from any start.
using Filler = std::function<void(std::size_t start, std::span<std::byte> bytes)>;
Filler random_filler(const Argument& buffer, const Trial& trial);

// What an input holds before the reference's `prepare` has shaped it.
Bytes make_input(const Problem& problem, const Argument& argument, const Trial& trial);

enum class Stage { input, got, expected };

// The problem's `image` arguments as pictures. `contents` is asked for a buffer by its number.
std::vector<ObservedPicture> pictures_of(const Problem& problem, const Trial& trial,
                                         const std::function<Bytes(std::size_t, Stage)>& contents);

}  // namespace labrun
