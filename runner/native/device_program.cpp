#include "native/device_program.h"

#include "ptx/joining.h"
#include "support/lists.h"

namespace labrun::native {

std::shared_ptr<const sim::Program> load_kernels(const SimulatedProgram& built,
                                                 SourceFiles& files) {
  const auto compiled = mapped(built.device_code, [](const DeviceCode& code) {
    return sim::CompiledFile{code.ptx, code.cubin};
  });
  return sim::load_program(
      compiled, [&](const std::string& path) { return files.name_of(path); }, files.texts());
}

std::vector<KernelResources> resources_of(const SimulatedProgram& built) {
  std::vector<KernelResources> all;
  for (std::size_t file = 0; file < built.device_code.size(); ++file) {
    for (const KernelResources& kernel : built.device_code[file].kernels) {
      all.emplace_back(kernel).kernel = ptx::joined_name(kernel.kernel, file);
    }
  }
  return all;
}

}  // namespace labrun::native
