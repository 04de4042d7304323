#include "gpu/cublas.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <span>
#include <string>

#include "gpu/driver.h"
#include "gpu/memory.h"

namespace labrun::gpu {
namespace {

// C++ sees two overloads of cublasGemmEx, so the type of the exported one is spelled out.
using GemmEx = cublasStatus_t (*)(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
                                  int, const void*, const void*, cudaDataType, int, const void*,
                                  cudaDataType, int, const void*, void*, cudaDataType, int,
                                  cublasComputeType_t, cublasGemmAlgo_t);
static_assert(requires { GemmEx{&cublasGemmEx}; });

void* load_cublas() {
  namespace fs = std::filesystem;
  // TF32 is off by default, but this variable can turn it on.
  setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
  const std::string file = fmt::format("libcublas.so.{}", CUBLAS_VER_MAJOR);
  std::vector<fs::path> toolkits;
  for (const char* const variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
    if (const char* const folder = std::getenv(variable); folder != nullptr && *folder == '/') {
      toolkits.emplace_back(folder);
    }
  }
  toolkits.insert(toolkits.end(), {fmt::format("/usr/local/cuda-{}", CUBLAS_VER_MAJOR),
                                   "/usr/local/cuda", "/opt/cuda"});
  std::vector<fs::path> files{file};  // First, wherever the system's loader looks.
  for (const fs::path& toolkit : toolkits) {
    files.insert(files.end(), {toolkit / "lib64" / file, toolkit / "lib" / file});
  }
  files.push_back(fetched_cublas_folder() / file);
  for (const fs::path& candidate : files) {
    if (void* const library = dlopen(candidate.c_str(), RTLD_LAZY)) {
      return library;
    }
  }
  throw Error(
      "this machine does not have cuBLAS {}, NVIDIA's library of matrix "
      "operations. Run `labrun fetch-cublas` once to download it.",
      CUBLAS_VER_MAJOR);
}

template <class Call>
Call find_call(const char* name) {
  static void* const library = load_cublas();
  void* const call = dlsym(library, name);
  if (call == nullptr) {
    throw Error("cannot load cuBLAS: {}", dlerror());
  }
  return reinterpret_cast<Call>(call);
}

void check_status(cublasStatus_t status, std::string_view doing) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw Error("cuBLAS cannot {} (status {})", doing, static_cast<int>(status));
  }
}

cudaDataType data_type_of(const Allocation& matrix) {
  switch (matrix.buffer.type) {
    case ElementType::float32:
      return CUDA_R_32F;
    case ElementType::float16:
      return CUDA_R_16F;
    case ElementType::bfloat16:
      return CUDA_R_16BF;
    default:
      throw Error("the cuBLAS baseline does not multiply matrices of {}",
                  name_of(matrix.buffer.type));
  }
}

// libcublas loads libcublasLt, so the calls of both are found through it.
#define LABRUN_LT(name) find_call<decltype(&(name))>(#name)

template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

template <class Handle, class Create, class... Settings>
Shared<Handle> make(Create create, cublasStatus_t (*destroy)(Handle), Settings... settings) {
  Handle handle = nullptr;
  check_status(create(&handle, settings...), "prepare for this product");
  return {handle, [destroy](Handle made) {
            if (!context_abandoned()) {
              destroy(made);
            }
          }};
}

// cuBLAS is column-major, so it sees each matrix transposed, and is asked for B A.
Shared<cublasLtMatrixLayout_t> layout_of(const Allocation& matrix, int rows, int cols) {
  return make(LABRUN_LT(cublasLtMatrixLayoutCreate), LABRUN_LT(cublasLtMatrixLayoutDestroy),
              data_type_of(matrix), static_cast<std::uint64_t>(cols),
              static_cast<std::uint64_t>(rows), std::int64_t{cols});
}

}  // namespace

std::filesystem::path fetched_cublas_folder() {
  if (const char* const data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/') {
    return std::filesystem::path(data) / "labrun/lib";
  }
  const char* const home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".local/share/labrun/lib"
                                         : std::filesystem::path();
}

std::optional<std::filesystem::path> find_cublas() {
  try {
    Dl_info library{};
    dladdr(find_call<void*>("cublasCreate_v2"), &library);
    return library.dli_fname;
  } catch (const Error&) {
    return std::nullopt;
  }
}

struct Cublas::Library {
  decltype(&cublasCreate_v2) create = find_call<decltype(create)>("cublasCreate_v2");
  decltype(&cublasDestroy_v2) destroy = find_call<decltype(destroy)>("cublasDestroy_v2");
  GemmEx gemm = find_call<GemmEx>("cublasGemmEx");
  cublasHandle_t handle = nullptr;
};

Cublas::Cublas() : library_(std::make_unique<Library>()) {
  check_status(library_->create(&library_->handle), "start");
  // Otherwise a product that is split along K may add up its parts in the 16 bits of its output.
  check_status(find_call<decltype(&cublasSetMathMode)>("cublasSetMathMode")(
                   library_->handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION),
               "keep its sums in FP32");
}

Cublas::~Cublas() {
  if (!context_abandoned()) {
    library_->destroy(library_->handle);
  }
}

void Cublas::enqueue(const MatrixProduct& product) const {
  const auto& [a, b, c, m, n, k, b_transposed] = product;
  const auto pointer = [](const Allocation& matrix) {
    return reinterpret_cast<void*>(matrix.address);
  };
  const float one = 1;
  const float zero = 0;
  // cuBLAS is column-major, so it sees each matrix transposed, and is asked for B A.
  check_status(
      library_->gemm(library_->handle, b_transposed ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N, n, m,
                     k, &one, pointer(b), data_type_of(b), b_transposed ? k : n, pointer(a),
                     data_type_of(a), k, &zero, pointer(c), data_type_of(c), n, CUBLAS_COMPUTE_32F,
                     CUBLAS_GEMM_DEFAULT),
      "multiply these matrices");
}

std::vector<std::function<void()>> Cublas::alternatives(const MatrixProduct& product) {
  constexpr std::size_t workspace_bytes = std::size_t{32} << 20;
  constexpr int most = 16;
  const auto handle = make(LABRUN_LT(cublasLtCreate), LABRUN_LT(cublasLtDestroy));
  const auto a = layout_of(product.a, product.m, product.k);
  const auto b = product.b_transposed ? layout_of(product.b, product.n, product.k)
                                      : layout_of(product.b, product.k, product.n);
  const auto c = layout_of(product.c, product.m, product.n);

  const auto operation = make(LABRUN_LT(cublasLtMatmulDescCreate),
                              LABRUN_LT(cublasLtMatmulDescDestroy), CUBLAS_COMPUTE_32F, CUDA_R_32F);
  const cublasOperation_t on_b = product.b_transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
  check_status(LABRUN_LT(cublasLtMatmulDescSetAttribute)(
                   operation.get(), CUBLASLT_MATMUL_DESC_TRANSA, &on_b, sizeof on_b),
               "transpose B");
  const auto wishes =
      make(LABRUN_LT(cublasLtMatmulPreferenceCreate), LABRUN_LT(cublasLtMatmulPreferenceDestroy));
  check_status(LABRUN_LT(cublasLtMatmulPreferenceSetAttribute)(
                   wishes.get(), CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace_bytes,
                   sizeof workspace_bytes),
               "take a workspace");
  const std::uint32_t reductions = CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE;
  if (product.c.buffer.type != ElementType::float32) {
    check_status(LABRUN_LT(cublasLtMatmulPreferenceSetAttribute)(
                     wishes.get(), CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, &reductions,
                     sizeof reductions),
                 "keep its sums in FP32");
  }
  std::array<cublasLtMatmulHeuristicResult_t, most> proposals{};
  int count = 0;
  check_status(LABRUN_LT(cublasLtMatmulAlgoGetHeuristic)(handle.get(), operation.get(), b.get(),
                                                         a.get(), c.get(), c.get(), wishes.get(),
                                                         most, proposals.data(), &count),
               "propose kernels for this product");

  const auto workspace = std::make_shared<Memory>(workspace_bytes);
  const auto multiply = LABRUN_LT(cublasLtMatmul);
  std::vector<std::function<void()>> ways;
  for (const auto& proposal : std::span(proposals).first(static_cast<std::size_t>(count))) {
    ways.emplace_back([=] {
      const auto pointer = [](Address address) { return reinterpret_cast<void*>(address); };
      const float one = 1;
      const float zero = 0;
      check_status(
          multiply(handle.get(), operation.get(), &one, pointer(product.b.address), b.get(),
                   pointer(product.a.address), a.get(), &zero, pointer(product.c.address), c.get(),
                   pointer(product.c.address), c.get(), &proposal.algo,
                   pointer(workspace->address()), workspace_bytes, nullptr),
          "multiply these matrices");
    });
  }
  return ways;
}

}  // namespace labrun::gpu
