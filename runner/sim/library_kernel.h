// The work of a call such as cublasSgemm, in a whole program. It is a launch like any other, but of
// a function that runs natively, and that asks for each operand just before it uses it.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "model/plan.h"

namespace labrun::sim {

class Machine;
class RaceDetector;

// `runs` of `length` elements each, which start `stride` elements apart. The stand-ins have the
// same struct in library_call.h.
struct LibraryOperand {
  const char* name = nullptr;
  Address first = 0;
  std::size_t element_bytes = 0;
  std::size_t length = 0;
  std::size_t runs = 0;
  std::size_t stride = 0;
  bool writes = false;
};

// Gives an operand's bytes. It gives null after a finding, and the kernel must then return.
using OperandFinder = void* (*)(void* finder, const LibraryOperand* operand);
// What it writes depends on all that it has read since it last wrote.
using LibraryKernel = void (*)(const void* arguments, OperandFinder find, void* finder);

// The arguments are copied, to a multiple of 8 bytes.
Launch library_launch(std::string_view name, LibraryKernel kernel,
                      std::span<const std::byte> arguments);
bool is_library_launch(const Launch& launch);

void run_library_kernel(Machine& machine, RaceDetector& races, const Launch& launch,
                        const SourceLine& where);

}  // namespace labrun::sim
