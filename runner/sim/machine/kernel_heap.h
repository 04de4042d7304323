// What kernels of a whole program have from malloc and new. Each block is an allocation of its own,
// so its accesses are checked as any others are.
#pragma once

#include <cstddef>
#include <unordered_map>

#include "sim/code/image.h"

namespace labrun::sim {

struct KernelHeap {
  std::size_t limit = std::size_t{8} << 20;  // CUDA's default.
  std::size_t taken = 0;
  bool has_been_used = false;                       // From then on, its limit is fixed.
  std::unordered_map<Address, std::size_t> blocks;  // What each live one takes.
  std::unordered_map<Address, Site> freed_at;
};

}  // namespace labrun::sim
