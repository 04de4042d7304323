#include "gpu/kernel_files.h"

#include "support/embedded_file.h"

namespace labrun {

std::span<const EmbeddedFile> gpu_files();

std::string_view gpu::kernel_file(std::string_view name) {
  return text_of(gpu_files(), name);
}

}  // namespace labrun
