#include "gpu/module.h"

#include "gpu/cubin.h"

namespace labrun::gpu {

Module::Module(const std::string& cubin) {
  CUmodule module = nullptr;
  check(driver().cuModuleLoadData(&module, cubin.data()), "load compiled kernels on the GPU");
  module_.reset(module);
  for (const std::string& name : variables_in(cubin)) {
    const std::optional<Allocation> place = variable(name);
    if (!place) {
      hidden_variable_ = name;
      continue;
    }
    variables_.push_back({*place, Memory(place->buffer.bytes)});
    enqueue_copy(variables_.back().initial_value.address(), place->address, place->buffer.bytes);
  }
}

CUfunction Module::kernel(const std::string& name, std::uint32_t dynamic_shared_bytes) {
  constexpr auto shared_limit = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  Kernel& kernel = kernels_[name];
  if (kernel.function == nullptr) {
    check(driver().cuModuleGetFunction(&kernel.function, module_.get(), name.c_str()),
          "find the kernel " + name);
    check(driver().cuFuncGetAttribute(&kernel.allowed_shared_bytes, shared_limit, kernel.function),
          "ask about a kernel");
  }
  if (const auto wanted = static_cast<int>(dynamic_shared_bytes);
      wanted > kernel.allowed_shared_bytes) {
    check(driver().cuFuncSetAttribute(kernel.function, shared_limit, wanted),
          "give a kernel that much shared memory");
    kernel.allowed_shared_bytes = wanted;
  }
  return kernel.function;
}

void Module::allow_large_clusters(const std::string& name) {
  check(driver().cuFuncSetAttribute(kernel(name),
                                    CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1),
        "allow a kernel such large clusters");
}

std::optional<Allocation> Module::variable(const std::string& name) const {
  CUdeviceptr address = 0;
  std::size_t bytes = 0;
  const CUresult result = driver().cuModuleGetGlobal(&address, &bytes, module_.get(), name.c_str());
  if (result == CUDA_ERROR_NOT_FOUND) {
    return std::nullopt;
  }
  check(result, "find a variable on the GPU");
  return Allocation{{.name = name, .bytes = bytes}, address};
}

void Module::reset_variables() {
  for (const Variable& variable : variables_) {
    enqueue_copy(variable.place.address, variable.initial_value.address(),
                 variable.place.buffer.bytes);
  }
}

}  // namespace labrun::gpu
