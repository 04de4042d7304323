// A Problem, as a file in graders/ describes it: the arguments of `solve`, the cases, and how
// close an answer must be. Many exercises can share one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/formula.h"
#include "model/architecture.h"
#include "model/observation.h"
#include "model/plan.h"
#include "model/roofline.h"

namespace labrun {

// An element passes if |got - expected| <= absolute + relative * |expected|. If `rms` is given,
// the root mean square of the errors must not exceed it either. The defaults ask for equality.
struct Tolerance {
  Formula absolute;
  Formula relative;
  std::optional<Formula> rms;
};

// One parameter of `solve`: a buffer if it has a shape, otherwise the size of the same name.
struct Argument {
  std::string name;
  ElementType type = ElementType::float32;
  std::vector<Formula> shape;  // Row-major.
  BufferRole role = BufferRole::input;
  MemoryKind memory = MemoryKind::device;
  double low = -1;  // Inputs are uniform in [low, high], in whole numbers for an integer type.
  double high = 1;
  Tolerance tolerance;  // For outputs.
  // The buffer is a picture: its shape is [height, width] or [height, width, channels].
  bool image = false;
  int multiple_of = 0;  // If not 0, every case makes this size a multiple of it.

  bool is_buffer() const { return !shape.empty(); }
  std::size_t element_count(const Sizes& sizes) const;
};

struct Case {
  Sizes sizes;
  // Floating inputs are small non-zero integers, which sum exactly in any order, and the outputs
  // must be exact.
  bool integers = false;
  // A PNG that fills the problem's input image and gives its height and width; usually empty.
  std::filesystem::path photo;
};

// A simulation shown in motion: `solve` is called once for each frame, on the same buffers, and the
// reference's `draw` makes a picture of them after each call.
struct Animation {
  std::vector<Sizes> frames;
  int height = 0;
  int width = 0;
};

enum class Baseline { none, memcpy, cublas, reference, upload };

// As graders and Timing::baseline spell it.
std::string_view name_of(Baseline baseline);
std::string_view name_of(BufferRole role);

// C = A B, where each is an index among the arguments that are buffers.
struct Product {
  std::size_t a = 0;
  std::size_t b = 1;
  std::size_t c = 2;
  bool b_transposed = false;  // B is stored with a row for each column of C.
};

struct Problem {
  std::string name;
  std::filesystem::path reference;  // A .cu file with a `solve` of the same signature.
  std::vector<Argument> arguments;
  std::vector<Case> cases;    // Small, smallest first; run on both back ends.
  Case round;                 // Small, and as round as the timed case. Evidence is counted on it.
  std::optional<Case> timed;  // Run on the GPU alone.
  Baseline baseline = Baseline::none;
  Formula flops;
  Formula bytes;  // The fewest that must cross the memory bus.
  // The time between launches counts, because it is the lesson.
  bool times_launch_gaps = false;
  Arithmetic arithmetic = Arithmetic::fp32;
  std::vector<Product> products;  // What the `cublas` baseline times, one after the other.
  bool shows_figures = false;
  Architecture architecture;  // Any other GPU is treated as none.
  bool gpu_only = false;      // The simulator lacks its instructions, and takes no part.
  std::optional<Animation> animation;

  // An argument starts outside the GPU's memory, so the link to the host limits the speed.
  bool crosses_link() const;

  // The small ones, the round one, and last the timed one, which is empty if there is none.
  std::vector<Case> all_cases() const;
};

// "rows=33, cols=65", in the order of the problem's arguments.
std::string describe(const Problem& problem, const Sizes& sizes);

// "void solve(const float* in, float* out, int rows, int cols)".
std::string signature_of(const Problem& problem);

// The arguments that are buffers. Whatever is kept for each buffer is kept in this order.
std::vector<Argument> buffers_of(const Problem& problem);

}  // namespace labrun
