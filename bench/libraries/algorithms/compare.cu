// compare EXERCISE SOLUTION.so: times a solution beside NVIDIA's library at the exercise's timed
// size. If both give the same output, it prints their times as JSON.
#include <cub/cub.cuh>
#include <cufft.h>
#include <dlfcn.h>

#include <cstdint>
#include <map>
#include <string>

#include "timing.cuh"

namespace {

struct Problem {
  const char* library_name;
  Work library;
  std::function<void(void* solve)> ours;
  std::function<bool()> agree;
};

template <typename... Arguments>
void call(void* solve, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments...)>(solve)(arguments...);
}

__device__ unsigned noise(unsigned index) {
  unsigned bits = (index + 1) * 0x9e3779b1u;
  bits = (bits ^ bits >> 16) * 0x85ebca6bu;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
  return bits ^ bits >> 16;
}

template <typename T, typename Formula>
__global__ void fill(T* values, int size, Formula formula) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < size) {
    values[index] = formula(index);
  }
}

template <typename T, typename Formula>
T* filled(Buffers& buffers, int size, Formula formula) {
  T* values = buffers.allocate<T>(size);
  fill<<<(size + 255) / 256, 256>>>(values, size, formula);
  return values;
}

__device__ int differences;

template <typename T>
__global__ void find_differences(const T* expected, const T* got, int size, double tolerance) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < size) {
    if (!(fabs(static_cast<double>(expected[index]) - got[index]) <= tolerance)) {
      atomicOr(&differences, 1);
    }
  }
}

template <typename T>
bool same(const T* expected, const T* got, int size, double tolerance = 0) {
  int found = 0;
  check(cudaMemcpyToSymbol(differences, &found, sizeof(found)));
  find_differences<<<(size + 255) / 256, 256>>>(expected, got, size, tolerance);
  check(cudaMemcpyFromSymbol(&found, differences, sizeof(found)));
  return found == 0;
}

template <typename T>
T on_host(const T* value) {
  T copy;
  check(cudaMemcpy(&copy, value, sizeof(T), cudaMemcpyDeviceToHost));
  return copy;
}

// CUB is called once with no scratch memory, to say how much it needs.
template <typename Algorithm>
Work with_scratch(Buffers& buffers, Algorithm algorithm) {
  size_t bytes = 0;
  check(algorithm(nullptr, bytes));
  void* scratch = buffers.allocate<char>(bytes);
  return [=]() mutable { check(algorithm(scratch, bytes)); };
}

Problem scan(Buffers& buffers) {
  constexpr int n = 1 << 26;
  const int* in = filled<int>(buffers, n, [] __device__(int index) {
    return static_cast<int>(noise(index) % 2001) - 1000;
  });
  int* expected = buffers.allocate<int>(n);
  int* got = buffers.allocate<int>(n);
  return {"cub::DeviceScan::InclusiveSum",
          with_scratch(buffers,
                       [=](void* scratch, size_t& bytes) {
                         return cub::DeviceScan::InclusiveSum(scratch, bytes, in, expected, n);
                       }),
          [=](void* solve) { call(solve, in, got, n); }, [=] { return same(expected, got, n); }};
}

struct IsPositive {
  __device__ bool operator()(float value) const { return value > 0; }
};

Problem compact(Buffers& buffers) {
  constexpr int n = 1 << 26;
  const float* in = filled<float>(
      buffers, n, [] __device__(int index) { return static_cast<int>(noise(index)) * 0x1p-31f; });
  float* expected = buffers.allocate<float>(n);
  float* got = buffers.allocate<float>(n);
  int* kept = buffers.allocate<int>(2);
  return {"cub::DeviceSelect::If",
          with_scratch(buffers,
                       [=](void* scratch, size_t& bytes) {
                         return cub::DeviceSelect::If(scratch, bytes, in, expected, kept, n,
                                                      IsPositive{});
                       }),
          [=](void* solve) { call(solve, in, got, kept + 1, n); },
          [=] { return same(kept, kept + 1, 1) && same(expected, got, on_host(kept)); }};
}

Problem sort(Buffers& buffers) {
  constexpr int n = 1 << 24;
  const unsigned* in =
      filled<unsigned>(buffers, n, [] __device__(int index) { return noise(index); });
  unsigned* expected = buffers.allocate<unsigned>(n);
  unsigned* got = buffers.allocate<unsigned>(n);
  return {"cub::DeviceRadixSort::SortKeys",
          with_scratch(buffers,
                       [=](void* scratch, size_t& bytes) {
                         return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, expected, n);
                       }),
          [=](void* solve) { call(solve, in, got, n); }, [=] { return same(expected, got, n); }};
}

Problem merge(Buffers& buffers) {
  constexpr int n = 1 << 25;
  const int* a =
      filled<int>(buffers, n, [] __device__(int index) { return 16 * index + noise(index) % 16; });
  const int* b =
      filled<int>(buffers, n, [] __device__(int index) { return 16 * index + noise(~index) % 16; });
  int* expected = buffers.allocate<int>(2 * n);
  int* got = buffers.allocate<int>(2 * n);
  return {"cub::DeviceMerge::MergeKeys",
          with_scratch(buffers,
                       [=](void* scratch, size_t& bytes) {
                         return cub::DeviceMerge::MergeKeys(scratch, bytes, a, n, b, n, expected);
                       }),
          [=](void* solve) { call(solve, a, b, got, n, n); },
          [=] { return same(expected, got, 2 * n); }};
}

// As in the exercise, one segment holds an eighth of the values, and the others seven on average.
Problem segments(Buffers& buffers) {
  constexpr int n = 1 << 26;
  constexpr int count = n / 8;
  const int* values =
      filled<int>(buffers, n, [] __device__(int index) { return 1 + noise(index) % 31; });
  const int* starts = filled<int>(buffers, count + 1, [] __device__(int index) {
    const int jitter = index % count == 0 ? 0 : noise(index) % 7;
    return 7 * index + jitter + (index > count / 3 ? n / 8 : 0);
  });
  int* expected = buffers.allocate<int>(count);
  int* got = buffers.allocate<int>(count);
  return {"cub::DeviceSegmentedReduce::Sum",
          with_scratch(buffers,
                       [=](void* scratch, size_t& bytes) {
                         return cub::DeviceSegmentedReduce::Sum(scratch, bytes, values, expected,
                                                                count, starts, starts + 1);
                       }),
          [=](void* solve) { call(solve, values, starts, got, n, count); },
          [=] { return same(expected, got, count); }};
}

Problem fft(Buffers& buffers) {
  constexpr int batch = 1 << 15;
  constexpr int floats = 2 * 1024 * batch;
  float* in = filled<float>(buffers, floats, [] __device__(int index) {
    return static_cast<int>(noise(index)) * 0x1p-31f;
  });
  float* expected = buffers.allocate<float>(floats);
  float* got = buffers.allocate<float>(floats);
  cufftHandle plan = 0;
  if (cufftPlan1d(&plan, 1024, CUFFT_C2C, batch) != CUFFT_SUCCESS) {
    std::fprintf(stderr, "cuFFT could not make a plan.\n");
    std::exit(2);
  }
  return {"cufftExecC2C",
          [=] {
            cufftExecC2C(plan, reinterpret_cast<cufftComplex*>(in),
                         reinterpret_cast<cufftComplex*>(expected), CUFFT_FORWARD);
          },
          [=](void* solve) { call(solve, in, got, batch); },
          [=] { return same(expected, got, floats, 1e-3); }};
}

void* solve_in(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  void* solve = library != nullptr ? dlsym(library, "solve") : nullptr;
  if (solve == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(2);
  }
  return solve;
}

void keep_pool_warm() {
  cudaMemPool_t pool = nullptr;
  std::uint64_t everything = UINT64_MAX;
  check(cudaDeviceGetDefaultMemPool(&pool, 0));
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &everything));
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, Problem (*)(Buffers&)> problems = {
      {"algorithms/look_back", scan},    {"algorithms/select", compact},
      {"algorithms/one_sweep", sort},    {"algorithms/merge_path", merge},
      {"algorithms/segments", segments}, {"algorithms/fft", fft}};
  if (count != 3 || problems.count(arguments[1]) == 0) {
    std::fprintf(stderr, "Usage: compare EXERCISE SOLUTION.so\n");
    return 2;
  }
  keep_pool_warm();
  Buffers buffers;
  Clock clock;
  const Problem problem = problems.at(arguments[1])(buffers);
  void* solve = solve_in(arguments[2]);
  const Medians medians = clock.race(problem.library, [&] { problem.ours(solve); });
  if (!problem.agree()) {
    std::fprintf(stderr, "The output of %s differs from that of %s.\n", arguments[1],
                 problem.library_name);
    return 1;
  }
  std::printf(R"({"ms": %f, "baseline_ms": %f, "baseline": "%s"})", medians.ours_ms,
              medians.library_ms, problem.library_name);
  return 0;
}
