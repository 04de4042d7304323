#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <vector>

// From cuda_profiler_api.h, which not every toolkit installs.
extern "C" cudaError_t cudaProfilerStart();
extern "C" cudaError_t cudaProfilerStop();

// One case of the problem: its buffers, the check and the clock.
namespace labrun_export {

using namespace labrun::gpu;
using Bytes = std::vector<unsigned char>;
using Function = void (*)(const Value*);

enum class Role { input, output, in_out, scratch };
enum class Place { device, managed, pinned, pageable };

struct Tolerance {
  double absolute;
  double relative;
  double rms;
};

inline void require(cudaError_t error, const char* doing) {
  if (error != cudaSuccess) {
    std::fprintf(stderr, "Cannot %s: %s.\n", doing, cudaGetErrorString(error));
    std::exit(2);
  }
}

inline void* allocate(size_t bytes, Place place) {
  void* memory = place == Place::pageable ? std::malloc(bytes) : nullptr;
  if (place != Place::pageable) {
    require(place == Place::device    ? cudaMalloc(&memory, bytes)
            : place == Place::managed ? cudaMallocManaged(&memory, bytes)
                                      : cudaMallocHost(&memory, bytes),
            "allocate memory");
  }
  return memory;
}

inline void finish(const char* doing) {
  require(cudaGetLastError(), doing);
  require(cudaDeviceSynchronize(), doing);
}

// Fills L2 by reading, which leaves nothing in it for a timed run to write back.
__global__ void flush_cache(unsigned* zeros, size_t count) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count && zeros[index] != 0) {
    zeros[index] = 0;
  }
}

struct Buffer {
  const char* name;
  Role role;
  Place place;
  ElementFormat format;
  Tolerance tolerance;
  double (*value_at)(const Bytes&, size_t);
  void* memory;
  Bytes initial;
  Bytes expected;

  Bytes contents() const {
    Bytes bytes(initial.size());
    require(cudaMemcpy(bytes.data(), memory, bytes.size(), cudaMemcpyDefault), "read a buffer");
    return bytes;
  }

  // Host code writes managed memory itself, which brings its pages back to the host.
  void reset() const {
    if (place == Place::managed) {
      std::memcpy(memory, initial.data(), initial.size());
      return;
    }
    require(cudaMemcpy(memory, initial.data(), initial.size(), cudaMemcpyDefault), "fill a buffer");
  }

  bool is_right() const {
    const Bytes got = contents();
    if (role == Role::input && got != initial) {
      std::printf("Wrong: solve changed its input `%s`.\n", name);
      return false;
    }
    if (role == Role::input || role == Role::scratch) {
      return true;
    }
    const size_t count = got.size() / format.bytes;
    double squared_error = 0;
    for (size_t index = 0; index < count; ++index) {
      const double value = value_at(got, index);
      const double wanted = value_at(expected, index);
      const size_t offset = index * format.bytes;
      const bool same_bits = std::memcmp(&got[offset], &expected[offset], format.bytes) == 0;
      if (!passes({format, tolerance.absolute, tolerance.relative}, value, wanted, same_bits)) {
        std::printf("Wrong: %s[%zu] is %.9g, and should be %.9g.\n", name, index, value, wanted);
        return false;
      }
      squared_error += same_bits ? 0 : (value - wanted) * (value - wanted);
    }
    if (const double rms = std::sqrt(squared_error / count); rms > tolerance.rms) {
      std::printf("Wrong: the typical error in `%s` is %g, over %g.\n", name, rms, tolerance.rms);
      return false;
    }
    return true;
  }
};

class Trial {
 public:
  Trial(const char* sizes, double flops, double bytes, bool has_streams)
      : sizes_(sizes), flops_(flops), bytes_(bytes), has_streams_(has_streams) {
    require(cudaGetDeviceProperties(&device_, 0), "find a GPU");
  }

  void add_number(double number) { values_.push_back({nullptr, number}); }

  // An output starts as bytes of 0xff, which is a NaN in every floating type.
  template <class Element>
  void add_buffer(const char* name, size_t count, Role role, Place place, InputRecipe recipe,
                  Tolerance tolerance) {
    Bytes initial(count * sizeof(Element), 0xff);
    for (size_t i = 0; i < count && (role == Role::input || role == Role::in_out); ++i) {
      const auto element = static_cast<Element>(input_value(recipe, i));
      std::memcpy(&initial[i * sizeof element], &element, sizeof element);
    }
    const auto value_at = [](const Bytes& bytes, size_t index) {
      return static_cast<double>(reinterpret_cast<const Element*>(bytes.data())[index]);
    };
    void* const memory = allocate(initial.size(), place);
    buffers_.push_back(
        {name, role, place, recipe.format, tolerance, value_at, memory, std::move(initial)});
    buffers_.back().reset();
    values_.push_back({memory, 0});
  }

  template <class Preparation>
  void prepare(Preparation preparation) {
    if constexpr (!std::is_null_pointer_v<Preparation>) {
      call(preparation, values_.data());
      finish("prepare the inputs");
      for (Buffer& buffer : buffers_) {
        if (buffer.role == Role::input || buffer.role == Role::in_out) {
          buffer.initial = buffer.contents();
        }
      }
    }
  }

  void expect(Function reference) {
    reference(values_.data());
    finish("run the reference");
    for (Buffer& buffer : buffers_) {
      if (buffer.role != Role::input) {
        buffer.expected = buffer.contents();
      }
      if (buffer.role != Role::input || buffer.place == Place::managed) {
        buffer.reset();
      }
    }
  }

  // This is the one run that a profiler sees, if it is told not to profile from the start.
  bool check(Function solve) const {
    finish("reset the outputs");
    cudaProfilerStart();
    solve(values_.data());
    finish("run solve");
    cudaProfilerStop();
    const bool right =
        std::all_of(buffers_.begin(), buffers_.end(), [](const Buffer& b) { return b.is_right(); });
    std::printf("%s for %s on the %s.\n", right ? "Correct" : "Not correct", sizes_, device_.name);
    return right;
  }

  // The median of several runs, each with a cold L2.
  void time(Function solve) const {
    const size_t words = device_.l2CacheSize;  // Of four bytes each.
    auto* const zeros = static_cast<unsigned*>(allocate(4 * words, Place::device));
    cudaMemset(zeros, 0, 4 * words);
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    std::vector<float> times(15);
    for (float& ms : times) {
      for (const Buffer& buffer : buffers_) {
        if (buffer.role == Role::in_out || buffer.place == Place::managed) {
          buffer.reset();
        }
      }
      flush_cache<<<words / 256 + 1, 256>>>(zeros, words);
      join_streams();
      cudaEventRecord(start);
      solve(values_.data());
      join_streams();
      cudaEventRecord(stop);
      finish("time solve");
      cudaEventElapsedTime(&ms, start, stop);
    }
    std::sort(times.begin(), times.end());
    const double ms = times[times.size() / 2];
    std::printf("%.4g ms, the median of %zu runs: %.1f GB/s, %.1f GFLOP/s.\n", ms, times.size(),
                bytes_ / ms / 1e6, flops_ / ms / 1e6);
  }

 private:
  // The events are in the default stream, which other streams need not wait for.
  void join_streams() const {
    if (has_streams_) {
      cudaDeviceSynchronize();
    }
  }

  const char* sizes_;
  double flops_;
  double bytes_;
  bool has_streams_;
  cudaDeviceProp device_{};
  std::vector<Buffer> buffers_;
  std::vector<Value> values_;
};

}  // namespace labrun_export
