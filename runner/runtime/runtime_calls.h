// The functions that `solve` can call and its PTX does not define: the other end of the prelude.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <string_view>
#include <vector>

#include "runtime/arrays.h"
#include "runtime/c_random.h"
#include "runtime/graphs.h"
#include "runtime/launcher.h"
#include "runtime/recorder.h"
#include "sim/machine/host_environment.h"

namespace labrun::runtime {

// Everything that the calls of one run of `solve` share.
struct Runtime {
  Recorder recorder;
  Launcher launcher;
  Graphs graphs;
  CRandom random;
  std::uint64_t milliseconds = 0;             // What the clock last showed.
  int open_tries = 0;                         // The `try` blocks around the running code.
  std::map<std::string_view, Address> texts;  // Those that cudaGetErrorString has handed out.
  Arrays arrays;
};

class Arguments {
 public:
  explicit Arguments(const sim::ExternalCall& call) : call_(call) {}

  template <typename Value>
  Value as(std::size_t index) const {
    Value value{};
    if (index < call_.arguments.size()) {
      const std::vector<std::byte>& bytes = call_.arguments[index];
      std::memcpy(static_cast<void*>(&value), bytes.data(), std::min(sizeof value, bytes.size()));
    }
    return value;
  }

  // A pointer, a handle or a size.
  std::uint64_t operator[](std::size_t index) const { return as<std::uint64_t>(index); }

 private:
  const sim::ExternalCall& call_;
};

// Most calls either throw a Fault or return cudaSuccess, which is 0. `act` is for those; `answer`
// is for a call that can return something else.
struct RuntimeCall {
  std::string_view name;
  void (*act)(Runtime&, const Arguments&) = nullptr;
  std::uint64_t (*answer)(Runtime&, const Arguments&) = nullptr;
};

std::vector<RuntimeCall> memory_calls();
std::vector<RuntimeCall> execution_calls();
std::vector<RuntimeCall> graph_calls();
std::vector<RuntimeCall> library_calls();
std::vector<RuntimeCall> tensor_map_calls();

// A GPU could not replay these from a Plan, so only a whole program gets them.
std::vector<RuntimeCall> array_calls();
std::vector<RuntimeCall> texture_calls();
std::vector<RuntimeCall> graph_node_calls();
std::vector<RuntimeCall> graph_edge_calls();
std::vector<RuntimeCall> library_kernel_calls();

// Throws Unsupported, which names the function, if it is in none of these.
void dispatch(Runtime& runtime, sim::ExternalCall& call);

}  // namespace labrun::runtime
