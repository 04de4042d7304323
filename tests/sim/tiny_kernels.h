// Compiles and runs kernels of the form kernel(const Word* in, Word* out), on either back end.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "model/device.h"
#include "sim/simulator.h"

namespace labrun::test {

using Words = std::vector<std::uint64_t>;

inline constexpr std::size_t threads = 1024;  // In 8 blocks.
inline constexpr std::size_t inputs_per_thread = 9;

std::filesystem::path fixture_path(const std::string& name);

// Fails the test if the source does not compile.
Compilation compiled(const Source& source, Build build);

// The fixtures write their kernels inside macros, of which CUDA 12.4 cannot make a checked build.
// There this skips the test, and returns false.
bool can_check_fixtures();

// For each thread three operands of 16 bits, of 32 and of 64: edge values of integers and floats,
// small numbers, and random bits.
const Words& awkward_inputs();

// One box for the kernel tensor_copy of fixtures/hopper.cu.
struct TensorCopy {
  TiledTensor tensor;  // Its address is filled in.
  std::array<int, TiledTensor::max_rank> corner{};
  int tile_offset = 0;
  int bytes = 0;  // Of a load. 0 is a store, and -1 an addition.
};

// Fails the test if there is any finding.
Words run_kernel(Device& device, const std::string& kernel, const Words& inputs,
                 const std::optional<TensorCopy>& copy = {});
Words simulate(const std::shared_ptr<const sim::Program>& program, sim::Mode mode,
               const std::string& kernel, const Words& inputs,
               const std::optional<TensorCopy>& copy = {});

}  // namespace labrun::test
