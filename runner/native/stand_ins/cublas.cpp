// Stands in for cuBLAS. Each call checks its arguments as the library does, and starts its work in
// the handle's stream.
#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <initializer_list>

#include "blas_work.h"

struct cublasContext : Listed<cublasContext> {
  // On the device, for a number on its way to the host. It is null once the handle is destroyed.
  void* result = nullptr;
  cudaStream_t stream = nullptr;
  cublasMath_t math = CUBLAS_DEFAULT_MATH;
  cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;
};

namespace {

using Status = cublasStatus_t;
using Handle = cublasHandle_t;
using Operation = cublasOperation_t;

Status status_of(cudaError_t error, Status failure = CUBLAS_STATUS_EXECUTION_FAILED) {
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : failure;
}

template <class... Values>
Status reject(const char* format, Values... values) {
  tell_labrun("labrun_report_bad_call", format, values...);
  return CUBLAS_STATUS_INVALID_VALUE;
}

template <class Act>
Status with_handle(Handle handle, Act act) {
  if (!cublasContext::was_made(handle) || handle->result == nullptr) {
    reject(
        "This handle %s. Call cublasCreate before its first use, and cublasDestroy after its last.",
        cublasContext::was_made(handle) ? "is already destroyed" : "was never made");
    return CUBLAS_STATUS_NOT_INITIALIZED;
  }
  return act();
}

template <class Value>
Status give(Value& place, Value value) {
  place = value;
  return CUBLAS_STATUS_SUCCESS;
}

Scalar scalar_of(Handle handle, const char* name, const void* pointer, cudaDataType type) {
  return handle->pointers == CUBLAS_POINTER_MODE_DEVICE
             ? Scalar{0, vector_of(name, pointer, type, 1, 1)}
             : Scalar{View{const_cast<void*>(pointer), type}.get(0)};
}

// What a call says of a matrix, apart from its size.
struct Stored {
  const void* first;
  cudaDataType type;
  int lead;
  Operation operation = CUBLAS_OP_N;
  long long stride = 0;

  Matrix as(const char* name, int rows, int columns) const {
    return {name, first, rows, columns, lead, type, operation != CUBLAS_OP_N ? 1 : 0, long(stride)};
  }
};

Status check(const char* call, std::initializer_list<Matrix> matrices) {
  for (const Matrix& matrix : matrices) {
    if (bytes_of(matrix.type) == 0) {
      tell_labrun("labrun_give_up",
                  "labrun's %s has only double, float, half, bfloat16 and integers of 8 and 32 "
                  "bits. With a GPU, use --backend gpu.",
                  call);
    }
    if (matrix.rows < 0 || matrix.columns < 0) {
      return reject("%s is given a negative size for `%s`. Check the order of the arguments.", call,
                    matrix.name);
    }
    if (matrix.lead < matrix.stored_rows() || matrix.lead < 1) {
      return reject(
          "%s is given %ld as the leading dimension of `%s`, whose columns have %ld elements. "
          "cuBLAS stores a matrix column by column, and that argument is the distance from one "
          "column to the next. For matrices in rows, swap A with B, and m with n.",
          call, matrix.lead, matrix.name, matrix.stored_rows());
    }
  }
  return CUBLAS_STATUS_SUCCESS;
}

Status check_increments(const char* call, int first, int second) {
  return first != 0 && second != 0
             ? CUBLAS_STATUS_SUCCESS
             : reject("%s is given an increment of 0. Use 1 for elements that lie side by side.",
                      call);
}

// Nothing is started for an empty result.
template <class Work>
Status start(const char* call, Handle handle, const Work& work,
             Status checked = CUBLAS_STATUS_SUCCESS) {
  return checked != CUBLAS_STATUS_SUCCESS || work.c.rows <= 0 || work.c.columns <= 0
             ? checked
             : status_of(launch_work(call, handle->stream, work));
}

struct Gemm {
  int m, n, k;
  cudaDataType scalars;
  const void* alpha;
  Stored a, b;
  const void* beta;
  Stored c;
  int batch = 1;
  bool has_pointers = false;
};

Status gemm(const char* call, Handle handle, const Gemm& asked) {
  return with_handle(handle, [&] {
    const Product work{scalar_of(handle, "alpha", asked.alpha, asked.scalars),
                       asked.a.as("A", asked.m, asked.k),
                       asked.b.as("B", asked.k, asked.n),
                       scalar_of(handle, "beta", asked.beta, asked.scalars),
                       asked.c.as("C", asked.m, asked.n),
                       asked.batch,
                       asked.scalars == CUDA_R_64F || asked.scalars == CUDA_R_32I ? 1 : 0,
                       asked.has_pointers ? 1 : 0};
    return asked.batch < 0 ? reject("%s is given a negative count of matrices.", call)
                           : start(call, handle, work, check(call, {work.a, work.b, work.c}));
  });
}

// By the table of types under cublasGemmEx in NVIDIA's manual.
Status mixed_gemm(const char* call, Handle handle, cublasComputeType_t compute, Gemm asked) {
  const auto is = [&](cublasComputeType_t plain) {
    return compute / 2 == plain / 2;
  };  // Or pedantic.
  const bool is_emulated_double =
      compute > CUBLAS_COMPUTE_32F_FAST_TF32 && asked.a.type == CUDA_R_64F;
  const cudaDataType scalars = is(CUBLAS_COMPUTE_16F)                         ? CUDA_R_16F
                               : is(CUBLAS_COMPUTE_64F) || is_emulated_double ? CUDA_R_64F
                               : is(CUBLAS_COMPUTE_32I)                       ? CUDA_R_32I
                                                                              : CUDA_R_32F;
  const cudaDataType in = asked.a.type;
  const cudaDataType out = asked.c.type;
  const bool is_narrow = in == CUDA_R_16F || in == CUDA_R_16BF;
  const bool fits = scalars == CUDA_R_32I ? in == CUDA_R_8I && out == scalars
                    : scalars != CUDA_R_32F
                        ? in == scalars && out == scalars
                        : (is_narrow && out == in) ||
                              ((is_narrow || in == CUDA_R_8I || in == scalars) && out == scalars);
  if (bytes_of(in) != 0 && (!fits || in != asked.b.type)) {
    reject(
        "%s has no form with these types. A and B need the same type. For half or bfloat16 "
        "inputs, use CUBLAS_COMPUTE_32F, and give C their type or CUDA_R_32F.",
        call);
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  asked.scalars = scalars;
  return gemm(call, handle, asked);
}

Status gemv(const char* call, Handle handle, int m, int n, const void* alpha, Stored a, Stored x,
            const void* beta, Stored y) {
  return with_handle(handle, [&] {
    const Matrix matrix = a.operation == CUBLAS_OP_N ? a.as("A", m, n) : a.as("A", n, m);
    const Product work{
        scalar_of(handle, "alpha", alpha, a.type),
        matrix,
        vector_of("x", x.first, x.type, matrix.columns, x.lead),
        scalar_of(handle, "beta", beta, a.type),
        vector_of("y", y.first, y.type, matrix.columns != 0 ? matrix.rows : 0, y.lead),
        1,
        1};
    const Status checked = check(call, {matrix});
    return start(
        call, handle, work,
        checked != CUBLAS_STATUS_SUCCESS ? checked : check_increments(call, x.lead, y.lead));
  });
}

Status ger(const char* call, Handle handle, int m, int n, const void* alpha, Stored x, Stored y,
           Stored a) {
  return with_handle(handle, [&] {
    const Product work{scalar_of(handle, "alpha", alpha, a.type),
                       vector_of("x", x.first, x.type, m, x.lead),
                       vector_of("y", y.first, y.type, n, y.lead).transposed(),
                       {1},
                       a.as("A", m, n),
                       1,
                       1};
    const Status checked = check(call, {work.c});
    return start(
        call, handle, work,
        checked != CUBLAS_STATUS_SUCCESS ? checked : check_increments(call, x.lead, y.lead));
  });
}

Status geam(const char* call, Handle handle, int m, int n, const void* alpha, Stored a,
            const void* beta, Stored b, Stored c) {
  return with_handle(handle, [&] {
    const Combination work{scalar_of(handle, "alpha", alpha, c.type), a.as("A", m, n),
                           scalar_of(handle, "beta", beta, c.type), b.as("B", m, n),
                           c.as("C", m, n)};
    for (const Stored& input : {a, b}) {
      if (input.first == c.first && (input.operation != CUBLAS_OP_N || input.lead != c.lead)) {
        return reject("%s cannot transpose a matrix in its place. Give `C` memory of its own.",
                      call);
      }
    }
    return start(call, handle, work, check(call, {work.a, work.b, work.c}));
  });
}

// y = alpha x + kept y, where alpha is 1 if there is none.
Status update(const char* call, Handle handle, int count, const void* alpha, Stored x, double kept,
              Stored y) {
  return with_handle(handle, [&] {
    const Matrix result = vector_of(y.first != x.first ? "y" : "x", y.first, y.type, count, y.lead);
    return start(
        call, handle,
        Combination{alpha != nullptr ? scalar_of(handle, "alpha", alpha, x.type) : Scalar{1},
                    vector_of("x", x.first, x.type, count, x.lead),
                    {kept},
                    result,
                    result});
  });
}

// The host waits only for a result that goes to its own memory.
Status reduce(const char* call, Handle handle, Reduction::Kind kind, int count, Stored x, Stored y,
              void* result) {
  return with_handle(handle, [&] {
    const bool stays = handle->pointers == CUBLAS_POINTER_MODE_DEVICE;
    const cudaDataType type = kind >= Reduction::Kind::largest ? CUDA_R_32I : x.type;
    const long length = count > 0 && (kind == Reduction::Kind::dot || x.lead > 0) ? count : 0;
    cudaError_t error =
        launch_work(call, handle->stream,
                    Reduction{kind, vector_of("x", x.first, x.type, length, x.lead),
                              vector_of("y", y.first, y.type, length, y.lead),
                              vector_of("result", stays ? result : handle->result, type, 1, 1)});
    if (!stays && error == cudaSuccess) {
      error = cudaMemcpyAsync(result, handle->result, bytes_of(type), cudaMemcpyDefault,
                              handle->stream);
    }
    return status_of(stays || error != cudaSuccess ? error : cudaStreamSynchronize(handle->stream));
  });
}

// With no stream, it waits as cudaMemcpy does.
Status transfer(int rows, int columns, int element_bytes, const void* from, int from_lead, void* to,
                int to_lead, const cudaStream_t* stream = nullptr) {
  if (rows < 0 || columns < 0 || element_bytes <= 0 || from_lead <= 0 || to_lead <= 0) {
    return reject("%s",
                  "The element's size, and both increments or leading dimensions, must be above 0 "
                  "here. Check the order of the arguments.");
  }
  const auto bytes = [&](int elements) { return size_t(elements) * size_t(element_bytes); };
  return status_of(stream != nullptr
                       ? cudaMemcpy2DAsync(to, bytes(to_lead), from, bytes(from_lead), bytes(rows),
                                           size_t(columns), cudaMemcpyDefault, *stream)
                       : cudaMemcpy2D(to, bytes(to_lead), from, bytes(from_lead), bytes(rows),
                                      size_t(columns), cudaMemcpyDefault),
                   CUBLAS_STATUS_MAPPING_ERROR);
}

struct StatusWords {
  Status status;
  const char* name;
  const char* text;
};

const StatusWords& words_for(Status status) {
  static const StatusWords all[] = {
      {CUBLAS_STATUS_SUCCESS, "CUBLAS_STATUS_SUCCESS", "success"},
      {CUBLAS_STATUS_NOT_INITIALIZED, "CUBLAS_STATUS_NOT_INITIALIZED",
       "the library was not initialized"},
      {CUBLAS_STATUS_ALLOC_FAILED, "CUBLAS_STATUS_ALLOC_FAILED", "the resource allocation failed"},
      {CUBLAS_STATUS_INVALID_VALUE, "CUBLAS_STATUS_INVALID_VALUE",
       "an unsupported value or parameter was passed to the function"},
      {CUBLAS_STATUS_MAPPING_ERROR, "CUBLAS_STATUS_MAPPING_ERROR",
       "an access to GPU memory space failed"},
      {CUBLAS_STATUS_EXECUTION_FAILED, "CUBLAS_STATUS_EXECUTION_FAILED",
       "the function failed to launch on the GPU"},
      {CUBLAS_STATUS_NOT_SUPPORTED, "CUBLAS_STATUS_NOT_SUPPORTED",
       "the requested functionality is not supported"}};
  static const StatusWords other{CUBLAS_STATUS_INTERNAL_ERROR, "CUBLAS_STATUS_INTERNAL_ERROR",
                                 "an internal operation failed"};
  for (const StatusWords& words : all) {
    if (words.status == status) {
      return words;
    }
  }
  return other;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
extern "C" {

Status cublasCreate(Handle* handle) {
  *handle = new cublasContext;
  return status_of(cudaMalloc(&(*handle)->result, sizeof(double)), CUBLAS_STATUS_ALLOC_FAILED);
}
// It waits for the device, as cuBLAS does.
Status cublasDestroy(Handle handle) {
  return with_handle(handle, [&] {
    cudaFree(handle->result);
    return give<void*>(handle->result, nullptr);
  });
}
Status cublasSetStream(Handle handle, cudaStream_t stream) {
  return with_handle(handle, [&] { return give(handle->stream, stream); });
}
Status cublasGetStream(Handle handle, cudaStream_t* stream) {
  return with_handle(handle, [&] { return give(*stream, handle->stream); });
}
Status cublasSetMathMode(Handle handle, cublasMath_t mode) {
  return with_handle(handle, [&] { return give(handle->math, mode); });
}
Status cublasGetMathMode(Handle handle, cublasMath_t* mode) {
  return with_handle(handle, [&] { return give(*mode, handle->math); });
}
Status cublasSetPointerMode(Handle handle, cublasPointerMode_t mode) {
  return with_handle(handle, [&] { return give(handle->pointers, mode); });
}
Status cublasGetPointerMode(Handle handle, cublasPointerMode_t* mode) {
  return with_handle(handle, [&] { return give(*mode, handle->pointers); });
}
Status cublasSetAtomicsMode(Handle handle, cublasAtomicsMode_t) {
  return with_handle(handle, [] { return CUBLAS_STATUS_SUCCESS; });
}
Status cublasSetWorkspace(Handle handle, void*, size_t) {
  return with_handle(handle, [] { return CUBLAS_STATUS_SUCCESS; });
}
Status cublasGetVersion(Handle, int* version) {
  return give(*version, CUBLAS_VERSION);
}
const char* cublasGetStatusName(Status status) {
  return words_for(status).name;
}
const char* cublasGetStatusString(Status status) {
  return words_for(status).text;
}

#define TRANSFERS(Way)                                                                           \
  Status cublas##Way##Vector(int count, int bytes, const void* x, int incx, void* y, int incy) { \
    return transfer(1, count, bytes, x, incx, y, incy);                                          \
  }                                                                                              \
  Status cublas##Way##VectorAsync(int count, int bytes, const void* x, int incx, void* y,        \
                                  int incy, cudaStream_t stream) {                               \
    return transfer(1, count, bytes, x, incx, y, incy, &stream);                                 \
  }                                                                                              \
  Status cublas##Way##Matrix(int rows, int columns, int bytes, const void* a, int lda, void* b,  \
                             int ldb) {                                                          \
    return transfer(rows, columns, bytes, a, lda, b, ldb);                                       \
  }                                                                                              \
  Status cublas##Way##MatrixAsync(int rows, int columns, int bytes, const void* a, int lda,      \
                                  void* b, int ldb, cudaStream_t stream) {                       \
    return transfer(rows, columns, bytes, a, lda, b, ldb, &stream);                              \
  }
TRANSFERS(Set)
TRANSFERS(Get)

#define GEMMS(X, T, type, suffix)                                                                  \
  Status cublas##X##gemm##suffix(Handle handle, Operation opa, Operation opb, int m, int n, int k, \
                                 const T* alpha, const T* a, int lda, const T* b, int ldb,         \
                                 const T* beta, T* c, int ldc) {                                   \
    return gemm(                                                                                   \
        "cublas" #X "gemm", handle,                                                                \
        {m, n, k, type, alpha, {a, type, lda, opa}, {b, type, ldb, opb}, beta, {c, type, ldc}});   \
  }                                                                                                \
  Status cublas##X##gemmBatched(Handle handle, Operation opa, Operation opb, int m, int n, int k,  \
                                const T* alpha, const T* const a[], int lda, const T* const b[],   \
                                int ldb, const T* beta, T* const c[], int ldc, int batch) {        \
    return gemm(__func__, handle,                                                                  \
                {m,                                                                                \
                 n,                                                                                \
                 k,                                                                                \
                 type,                                                                             \
                 alpha,                                                                            \
                 {a, type, lda, opa},                                                              \
                 {b, type, ldb, opb},                                                              \
                 beta,                                                                             \
                 {c, type, ldc},                                                                   \
                 batch,                                                                            \
                 true});                                                                           \
  }                                                                                                \
  Status cublas##X##gemmStridedBatched(                                                            \
      Handle handle, Operation opa, Operation opb, int m, int n, int k, const T* alpha,            \
      const T* a, int lda, long long stride_a, const T* b, int ldb, long long stride_b,            \
      const T* beta, T* c, int ldc, long long stride_c, int batch) {                               \
    return gemm(__func__, handle,                                                                  \
                {m,                                                                                \
                 n,                                                                                \
                 k,                                                                                \
                 type,                                                                             \
                 alpha,                                                                            \
                 {a, type, lda, opa, stride_a},                                                    \
                 {b, type, ldb, opb, stride_b},                                                    \
                 beta,                                                                             \
                 {c, type, ldc, CUBLAS_OP_N, stride_c},                                            \
                 batch});                                                                          \
  }
GEMMS(S, float, CUDA_R_32F, _v2)
GEMMS(D, double, CUDA_R_64F, _v2)
GEMMS(H, __half, CUDA_R_16F, )

Status cublasSgemmEx(Handle handle, Operation opa, Operation opb, int m, int n, int k,
                     const float* alpha, const void* a, cudaDataType type_a, int lda, const void* b,
                     cudaDataType type_b, int ldb, const float* beta, void* c, cudaDataType type_c,
                     int ldc) {
  return mixed_gemm(
      __func__, handle, CUBLAS_COMPUTE_32F,
      {m, n, k, {}, alpha, {a, type_a, lda, opa}, {b, type_b, ldb, opb}, beta, {c, type_c, ldc}});
}
Status cublasGemmEx(Handle handle, Operation opa, Operation opb, int m, int n, int k,
                    const void* alpha, const void* a, cudaDataType type_a, int lda, const void* b,
                    cudaDataType type_b, int ldb, const void* beta, void* c, cudaDataType type_c,
                    int ldc, cublasComputeType_t compute, cublasGemmAlgo_t) {
  return mixed_gemm(
      __func__, handle, compute,
      {m, n, k, {}, alpha, {a, type_a, lda, opa}, {b, type_b, ldb, opb}, beta, {c, type_c, ldc}});
}
Status cublasGemmBatchedEx(Handle handle, Operation opa, Operation opb, int m, int n, int k,
                           const void* alpha, const void* const a[], cudaDataType type_a, int lda,
                           const void* const b[], cudaDataType type_b, int ldb, const void* beta,
                           void* const c[], cudaDataType type_c, int ldc, int batch,
                           cublasComputeType_t compute, cublasGemmAlgo_t) {
  return mixed_gemm(__func__, handle, compute,
                    {m,
                     n,
                     k,
                     {},
                     alpha,
                     {a, type_a, lda, opa},
                     {b, type_b, ldb, opb},
                     beta,
                     {c, type_c, ldc},
                     batch,
                     true});
}
Status cublasGemmStridedBatchedEx(Handle handle, Operation opa, Operation opb, int m, int n, int k,
                                  const void* alpha, const void* a, cudaDataType type_a, int lda,
                                  long long stride_a, const void* b, cudaDataType type_b, int ldb,
                                  long long stride_b, const void* beta, void* c,
                                  cudaDataType type_c, int ldc, long long stride_c, int batch,
                                  cublasComputeType_t compute, cublasGemmAlgo_t) {
  return mixed_gemm(__func__, handle, compute,
                    {m,
                     n,
                     k,
                     {},
                     alpha,
                     {a, type_a, lda, opa, stride_a},
                     {b, type_b, ldb, opb, stride_b},
                     beta,
                     {c, type_c, ldc, CUBLAS_OP_N, stride_c},
                     batch});
}

#define REDUCTION(name, kind, T, Result, type)                                                    \
  Status cublas##name##_v2(Handle handle, int n, const T* x, int incx, Result* result) {          \
    return reduce("cublas" #name, handle, Reduction::Kind::kind, n, {x, type, incx}, {}, result); \
  }

#define OTHERS(X, lower, T, type)                                                                  \
  Status cublas##X##axpy_v2(Handle handle, int n, const T* alpha, const T* x, int incx, T* y,      \
                            int incy) {                                                            \
    return update("cublas" #X "axpy", handle, n, alpha, {x, type, incx}, 1, {y, type, incy});      \
  }                                                                                                \
  Status cublas##X##scal_v2(Handle handle, int n, const T* alpha, T* x, int incx) {                \
    return update("cublas" #X "scal", handle, incx > 0 ? n : 0, alpha, {x, type, incx}, 0,         \
                  {x, type, incx});                                                                \
  }                                                                                                \
  Status cublas##X##copy_v2(Handle handle, int n, const T* x, int incx, T* y, int incy) {          \
    return update("cublas" #X "copy", handle, n, nullptr, {x, type, incx}, 0, {y, type, incy});    \
  }                                                                                                \
  Status cublas##X##dot_v2(Handle handle, int n, const T* x, int incx, const T* y, int incy,       \
                           T* result) {                                                            \
    return reduce("cublas" #X "dot", handle, Reduction::Kind::dot, n, {x, type, incx},             \
                  {y, type, incy}, result);                                                        \
  }                                                                                                \
  Status cublas##X##gemv_v2(Handle handle, Operation op, int m, int n, const T* alpha, const T* a, \
                            int lda, const T* x, int incx, const T* beta, T* y, int incy) {        \
    return gemv("cublas" #X "gemv", handle, m, n, alpha, {a, type, lda, op}, {x, type, incx},      \
                beta, {y, type, incy});                                                            \
  }                                                                                                \
  Status cublas##X##ger_v2(Handle handle, int m, int n, const T* alpha, const T* x, int incx,      \
                           const T* y, int incy, T* a, int lda) {                                  \
    return ger("cublas" #X "ger", handle, m, n, alpha, {x, type, incx}, {y, type, incy},           \
               {a, type, lda});                                                                    \
  }                                                                                                \
  Status cublas##X##geam(Handle handle, Operation opa, Operation opb, int m, int n,                \
                         const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb,  \
                         T* c, int ldc) {                                                          \
    return geam(__func__, handle, m, n, alpha, {a, type, lda, opa}, beta, {b, type, ldb, opb},     \
                {c, type, ldc});                                                                   \
  }                                                                                                \
  REDUCTION(X##nrm2, norm, T, T, type)                                                             \
  REDUCTION(X##asum, absolute_sum, T, T, type)                                                     \
  REDUCTION(I##lower##amax, largest, T, int, type)                                                 \
  REDUCTION(I##lower##amin, smallest, T, int, type)
OTHERS(S, s, float, CUDA_R_32F)
OTHERS(D, d, double, CUDA_R_64F)

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
