// cuBLAS, loaded at run time, as the baseline of a matrix product.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "model/plan.h"

namespace labrun::gpu {

// C = A B, all row-major: A is m by k, and B is k by n.
struct MatrixProduct {
  Allocation a;
  Allocation b;
  Allocation c;
  int m = 0;
  int n = 0;
  int k = 0;
  bool b_transposed = false;  // B is stored n by k.
};

// Loads the library, from the machine or from the user's own download, and returns its file. It
// needs no GPU.
std::optional<std::filesystem::path> find_cublas();

// Where `labrun fetch-cublas` puts it. Empty for a user with no home folder.
std::filesystem::path fetched_cublas_folder();

class Cublas {
 public:
  // Throws Error if the library is not installed.
  Cublas();
  ~Cublas();

  // On the default stream. FP32 is real FP32, with TF32 off.
  void enqueue(const MatrixProduct& product) const;

  // The kernels that cuBLASLt proposes for the product, each as a function that does what enqueue
  // does.
  static std::vector<std::function<void()>> alternatives(const MatrixProduct& product);

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

}  // namespace labrun::gpu
