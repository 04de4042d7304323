// Sort 32-bit keys, with one launch for each byte. The lesson is in one_sweep.md.
#include "scans.cuh"

constexpr int digit_bits = 8;
constexpr int radix = 1 << digit_bits;
constexpr int passes = 32 / digit_bits;
constexpr int threads_per_block = radix;  // Each thread also looks after one digit.
constexpr int warps_per_block = threads_per_block / 32;
constexpr int keys_per_thread = 28;  // tune: 16, 20, 24, 28, 32
constexpr int blocks_per_sm = 3;     // tune: 2, 3, 4
constexpr int tile_size = threads_per_block * keys_per_thread;

// A tile's status for one digit is a count of under 2^30, plus one of these. It starts at zero.
constexpr unsigned own_total = 1u << 30;
constexpr unsigned running_total = 2u << 30;

__device__ int digit_of(unsigned key, int pass) {
  return (key >> (pass * digit_bits)) % radix;
}

// Adds to totals[pass * radix + digit] the number of keys that have that digit in that pass.
__global__ void count_digits(const unsigned* keys, int* totals, int n) {
  __shared__ int counts[passes][radix];
  for (int pass = 0; pass < passes; ++pass) {
    counts[pass][threadIdx.x] = 0;
  }
  __syncthreads();  // Nobody counts a digit before it is cleared.

  constexpr int batch = 16;  // Loads that are under way together.
  for (int first = blockIdx.x * batch * threads_per_block + threadIdx.x; first < n;
       first += gridDim.x * batch * threads_per_block) {
    unsigned loaded[batch];
#pragma unroll
    for (int step = 0; step < batch; ++step) {
      loaded[step] = keys[min(first + step * threads_per_block, n - 1)];
    }
#pragma unroll
    for (int step = 0; step < batch; ++step) {
      if (first + step * threads_per_block < n) {
#pragma unroll
        for (int pass = 0; pass < passes; ++pass) {
          atomicAdd(&counts[pass][digit_of(loaded[step], pass)], 1);
        }
      }
    }
  }
  __syncthreads();  // A count is not final until every thread has left the loop.

  for (int pass = 0; pass < passes; ++pass) {
    atomicAdd(&totals[pass * radix + threadIdx.x], counts[pass][threadIdx.x]);
  }
}

// The lanes whose digit equals this lane's. With many different digits, a ballot for each bit is
// much faster than __match_any_sync. Written in C++, each ballot takes several instructions more.
__device__ unsigned peers_of(int digit) {
  unsigned peers = all_lanes;
#pragma unroll
  for (int bit = 0; bit < digit_bits; ++bit) {
    unsigned same_bit;
    asm volatile(
        "{ .reg .pred is_set;\n"
        "  setp.ne.u32 is_set, %1, 0;\n"
        "  vote.sync.ballot.b32 %0, is_set, 0xffffffff;\n"
        "  @!is_set not.b32 %0, %0; }"
        : "=r"(same_bit)
        : "r"(digit & (1 << bit)));
    peers &= same_bit;
  }
  return peers;
}

// Gives each lane the next free place of its digit, in the order of the lanes. `places` is the
// warp's own.
__device__ int take_place(int* places, int digit) {
  const unsigned peers = peers_of(digit);
  const int place = places[digit] + __popc(peers & ((1u << threadIdx.x % 32) - 1));
  __syncwarp();  // All peers have read the place before the last of them moves it on.
  if (peers >> threadIdx.x % 32 == 1) {
    places[digit] = place + 1;
  }
  __syncwarp();  // And the next call sees that.
  return place;
}

// The sum of the counts of all earlier tiles, for the digit of this thread.
__device__ int look_back(const volatile unsigned* statuses, int tile) {
  return 0;  // TODO
}

// Moves the keys to `out` in the order of one digit. `totals` and `statuses` are this pass's.
__global__ void __launch_bounds__(threads_per_block, blocks_per_sm)
    sweep(const unsigned* in, unsigned* out, const int* totals, volatile unsigned* statuses,
          int* next_tile, int pass, int n) {
  __shared__ int places[warps_per_block][radix];
  const int warp = threadIdx.x / 32;
  const int digit = threadIdx.x;
  for (int each = 0; each < warps_per_block; ++each) {
    places[each][digit] = 0;
  }
  const int tile = take_tile(next_tile);  // Its barrier puts the clearing before the counting.

  // The last tile is filled up with the largest key, which stays at its end and is never stored.
  const int first = tile * tile_size + warp * 32 * keys_per_thread + threadIdx.x % 32;
  unsigned keys[keys_per_thread];
#pragma unroll
  for (int step = 0; step < keys_per_thread; ++step) {
    keys[step] = first + 32 * step < n ? in[first + 32 * step] : 0xffffffff;
  }
#pragma unroll
  for (int step = 0; step < keys_per_thread; ++step) {
    atomicAdd(&places[warp][digit_of(keys[step], pass)], 1);
  }
  __syncthreads();  // From here on, a thread reads every warp's count of one digit.

  // TODO: Make the tile's count of this digit known, look back, and turn each warp's count into
  // its first place. Then move the keys.
}

// What the launches count in, and which must start at zero. The statuses follow it in memory.
struct Counters {
  int totals[passes * radix];
  int next_tiles[radix];  // Only one is needed for each pass. The rest keep the statuses aligned.
};

// `in` and `out` each point to n keys in the GPU's memory, and n is under 2^29.
void solve(const unsigned* in, unsigned* out, int n) {
  const int tiles = (n + tile_size - 1) / tile_size;
  const size_t bytes = sizeof(Counters) + sizeof(unsigned) * passes * tiles * radix;
  Counters* counters = nullptr;
  unsigned* spare = nullptr;
  cudaMalloc(&counters, bytes);
  cudaMalloc(&spare, n * sizeof(unsigned));
  cudaMemset(counters, 0, bytes);
  unsigned* statuses = reinterpret_cast<unsigned*>(counters + 1);

  count_digits<<<min(tiles, 1024), threads_per_block>>>(in, counters->totals, n);
  const unsigned* source = in;
  for (int pass = 0; pass < passes; ++pass) {
    unsigned* target = pass % 2 == 0 ? spare : out;
    sweep<<<tiles, threads_per_block>>>(source, target, counters->totals + pass * radix,
                                        statuses + pass * tiles * radix,
                                        counters->next_tiles + pass, pass, n);
    source = target;
  }
  cudaFree(spare);
  cudaFree(counters);
}
