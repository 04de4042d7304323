// The reference for the first index of a maximum: one block, whose first thread has the last word.

constexpr int threads = 1024;

// A case tests only the way from one element to the answer. So the maximum is never left to chance:
// n % 16 says where it is planted, and the cases take each place that a kernel can lose.
enum class Input { mixed, negative, tied };  // Tied: all that follow the maximum equal it.

struct Peak {
  int place;  // Counted from the end if it is negative.
  Input input;
};

constexpr Peak peaks[16] = {
    {-1, Input::mixed},        // 0: the last lane of the last warp of the last block.
    {-1, Input::mixed},        // 1: a tail of one, after the groups of four.
    {-1, Input::mixed},        // 2: the end of a tail of two.
    {-1, Input::mixed},        // 3: the end of a tail of three.
    {0, Input::mixed},         // 4: the first lane of the first warp of the first block.
    {-2, Input::negative},     // 5: the end of the last whole group.
    {-2, Input::negative},     // 6: the start of a tail of two.
    {-2, Input::mixed},        // 7: the middle of a tail of three.
    {0x555, Input::mixed},     // 8: a middle warp, and the second of a group.
    {0xaaa, Input::negative},  // 9: another, and the third of a group.
    {252, Input::tied},        // 10: a high lane, tied with what lower lanes load later.
    {1025, Input::tied},       // 11: a low lane, in a later block.
    {2, Input::tied},          // 12: a tie within a group.
    {-1, Input::negative},     // 13: as 1, below zero.
    {0, Input::negative},      // 14: as 4, below zero.
    {-3, Input::tied},         // 15: a tie within a tail.
};

// `highest` is one step of a float above the runner-up, so a key that drops any bit makes a tie.
struct Levels {
  float runner_up;
  float highest;
};

// For the inputs that are not mixed.
__global__ void shape_input(float* in, Input input, int place, float highest, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n && input == Input::negative) {
    in[index] = 1024 * (in[index] - 2);
  } else if (index < n && index > place) {
    in[index] = highest;
  }
}

// In the round and timed cases the answer must not be known beforehand. It moves back by a random
// number of long strides, which keep it in the same lane and warp.
__global__ void plant_peak(float* in, int place, int stride, Levels levels) {
  place -= stride * (static_cast<int>(4 * fabsf(in[0] + 1)) % 8);
  in[place / 2] = levels.runner_up;
  in[place] = levels.highest;
}

__global__ void reference(const float* in, int* out, int n) {
  __shared__ int candidates[threads];
  int best = threadIdx.x;
  float highest = in[best];
#pragma unroll 16
  for (int index = threadIdx.x; index < n; index += blockDim.x) {
    const float value = in[index];
    best = value > highest ? index : best;
    highest = value > highest ? value : highest;
  }
  candidates[threadIdx.x] = best;
  __syncthreads();

  if (threadIdx.x == 0) {
    for (int thread = 1; thread < blockDim.x; ++thread) {
      const int other = candidates[thread];
      if (in[other] > in[best] || (in[other] == in[best] && other < best)) {
        best = other;
      }
    }
    *out = best;
  }
}

void prepare(float* in, int* out, int n) {
  const Peak peak = peaks[n % 16];
  const int place = peak.place < 0 ? n + peak.place : peak.place % n;
  const Levels levels =
      peak.input == Input::negative ? Levels{-1024, -1024 + 0x1p-14f} : Levels{1, 1 + 0x1p-23f};
  if (peak.input != Input::mixed) {
    shape_input<<<(n + 255) / 256, 256>>>(in, peak.input, place, levels.highest, n);
  }
  const bool is_round = n >= 8 * 4096 && (n & (n - 1)) == 0;
  plant_peak<<<1, 1>>>(in, place, is_round ? max(n / 64, 4096) : 0, levels);
}

void solve(const float* in, int* out, int n) {
  reference<<<1, (n < threads ? n : threads)>>>(in, out, n);
}
