// A Problem, as a file in graders/ describes it: the arguments of `solve`, the cases, and how
// close an answer must be. Many exercises can share one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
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

// How the random values of an input follow each other. Offsets rise from 0 to their limit, as the
// starts of a sparse matrix's rows do.
enum class Order { random, distinct, sorted, offsets };

// A struct that `solve` takes by value.
struct StructParameter {
  std::string name;
  std::string declared;
  std::size_t bytes = 0;
};

// One parameter of `solve`: a buffer if it has a shape, otherwise the size of the same name. A
// struct that is passed by value is one Argument for each member, with a name such as "box.width".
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

  std::string declared;  // The type as `solve` spells it, if that is a bool, an enum or a struct.
  std::optional<Formula> value;    // Of a number that follows from the sizes, and so is not one.
  std::optional<Formula> indices;  // In place of a range: the length of what its values point into.
  Order order = Order::random;
  // Of a buffer of structs: each member, as if it were a buffer of its own.
  std::vector<Argument> members;
  std::optional<StructParameter> passed_in;
  std::size_t offset = 0;  // Of a member, in its struct.

  bool is_buffer() const { return !shape.empty(); }
  std::size_t element_count(const Sizes& sizes) const;
  double number_in(const Sizes& sizes) const { return value ? (*value)(sizes) : sizes.at(name); }
};

struct Range {
  double low = 0;
  double high = 0;
};

// A case with inputs of its own. Its maps go by the name of a buffer, or of a member of one.
struct NamedCase {
  std::string name;
  Sizes sizes;
  std::optional<std::uint64_t> seed;  // In place of the check's.
  std::map<std::string, Range> ranges;
  std::map<std::string, double> absolute;  // In place of Tolerance::absolute.
  // .npy files. Buffers without one are random, or are held to the reference, as in any case.
  std::map<std::string, std::filesystem::path> inputs;
  std::map<std::string, std::filesystem::path> expected;

  bool has_files() const { return !inputs.empty() || !expected.empty(); }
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
std::string_view name_of(Order order);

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
  std::vector<NamedCase> named_cases;
  // If given, the simulator takes the right answers from this file, which may be plain host code.
  // `reference` then stands in for it on a GPU and in the larger cases, unless `simulator_only`
  // says that it is not fit to.
  std::filesystem::path against;
  bool simulator_only = false;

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
