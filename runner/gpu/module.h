// A cubin loaded on the GPU, whose variables can be put back to their initialisers.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gpu/driver.h"
#include "gpu/memory.h"

namespace labrun::gpu {

class Module {
 public:
  explicit Module(const std::string& cubin);

  // The kernel, allowed at least this much dynamic shared memory.
  CUfunction kernel(const std::string& name, std::uint32_t dynamic_shared_bytes = 0);

  void allow_large_clusters(const std::string& name);

  // Queues one of labrun's own kernels on the default stream.
  void launch(const std::string& name, unsigned blocks, unsigned threads, auto... arguments) {
    std::array<void*, sizeof...(arguments)> pointers{&arguments...};
    check(driver().cuLaunchKernel(kernel(name), blocks, 1, 1, threads, 1, 1, 0, nullptr,
                                  pointers.data(), nullptr),
          "launch one of labrun's own kernels");
  }

  std::optional<Allocation> variable(const std::string& name) const;

  void reset_variables();

  // A variable that the driver would not show, so that it cannot be reset; usually empty.
  const std::string& hidden_variable() const { return hidden_variable_; }

 private:
  struct Kernel {
    CUfunction function = nullptr;
    int allowed_shared_bytes = 0;
  };
  struct Variable {
    Allocation place;
    Memory initial_value;
  };

  Owned<CUmodule, &Driver::cuModuleUnload> module_;
  std::unordered_map<std::string, Kernel> kernels_;
  std::vector<Variable> variables_;
  std::string hidden_variable_;
};

}  // namespace labrun::gpu
