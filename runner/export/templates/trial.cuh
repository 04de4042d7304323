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

// The values of a buffer, or one member of each of its structs.
struct Part {
  const char* name;
  size_t offset;
  size_t stride;
  ElementFormat format;
  Tolerance tolerance;
  double (*value_at)(const unsigned char*);

  bool is_right(const Bytes& got, const Bytes& expected) const {
    const size_t count = got.size() / stride;
    double squared_error = 0;
    for (size_t index = 0; index < count; ++index) {
      const size_t at = index * stride + offset;
      const double value = value_at(&got[at]);
      const double wanted = value_at(&expected[at]);
      const bool same_bits = std::memcmp(&got[at], &expected[at], format.bytes) == 0;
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

struct Buffer {
  const char* name;
  Role role;
  Place place;
  void* memory;
  Bytes initial;
  Bytes expected;
  std::vector<Part> parts;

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
    return role == Role::input || role == Role::scratch ||
           std::all_of(parts.begin(), parts.end(),
                       [&](const Part& part) { return part.is_right(got, expected); });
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
  void add_buffer(const char* name, size_t bytes, Role role, Place place) {
    buffers_.push_back({name, role, place, allocate(bytes, place), Bytes(bytes, 0xff)});
    values_.push_back({buffers_.back().memory, 0});
  }

  // To the latest buffer.
  template <class Element>
  void add_part(const char* name, size_t offset, size_t stride, InputRecipe recipe,
                Tolerance tolerance) {
    Buffer& buffer = buffers_.back();
    const bool has_values = buffer.role == Role::input || buffer.role == Role::in_out;
    for (size_t i = 0; i < recipe.count && has_values; ++i) {
      const auto element = static_cast<Element>(input_value(recipe, i));
      std::memcpy(&buffer.initial[i * stride + offset], &element, sizeof element);
    }
    const auto value_at = [](const unsigned char* bytes) {
      return static_cast<double>(*reinterpret_cast<const Element*>(bytes));
    };
    buffer.parts.push_back({name, offset, stride, recipe.format, tolerance, value_at});
  }

  void add_struct(size_t bytes) { values_.push_back({structs_.emplace_back(bytes).data(), 0}); }

  // Makes the latest buffer or number a member of the latest struct.
  template <class Member>
  void move_into_struct(size_t offset) {
    const auto member = as<Member>(values_.back());
    std::memcpy(&structs_.back()[offset], &member, sizeof member);
    values_.pop_back();
  }

  template <class Preparation>
  void prepare(Preparation preparation) {
    for (const Buffer& buffer : buffers_) {
      buffer.reset();
    }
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
  std::vector<Bytes> structs_;
  std::vector<Value> values_;
};

}  // namespace labrun_export
