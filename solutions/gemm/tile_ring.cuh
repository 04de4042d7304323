// The design of persistent.cu, in pieces that hidden_stores.cu puts together.
#pragma once

#include "hopper.cuh"

constexpr int tile_rows = 128;
constexpr int tile_cols = 256;
constexpr int stages = 4;
constexpr int cluster_blocks = 2;
constexpr int band_height = 8;

// Two warpgroups consume. The third is whole too, so that it can hand them its registers.
constexpr int consumer_warps = 8;
constexpr int consumer_threads = consumer_warps * 32;
constexpr int threads_per_block = consumer_threads + 128;

struct alignas(1024) Tiles {
  TileRow a[tile_rows];
  TileRow b[tile_cols];
};

struct Shared {
  Tiles ring[stages];
  Outbox outboxes[consumer_warps];
  Barrier full[stages];
  Barrier empty[stages];
};

struct Maps {
  CUtensorMap a;
  CUtensorMap b;
  CUtensorMap c;
};

inline Maps maps_of(const bf16* A, const bf16* Bt, const bf16* C, int M, int N, int K) {
  return {tensor_map(A, M, K, tile_rows), tensor_map(Bt, N, K, tile_cols / cluster_blocks),
          tensor_map(C, M, N, 16)};
}

// Each thread starts with 168 registers. Then the producer's have 40, and the consumers' 232.
__device__ inline void give_registers() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
}

__device__ inline void take_registers() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
}

// A job is the tiles of one cluster, and takes `steps` steps along K.
struct Jobs {
  int down;
  int across;
  int steps;

  __host__ __device__ int count() const { return down * across; }

  // The corner of this block's tile: x is the column, and y the row. Odd bands run leftwards, so
  // each begins where the last one ended.
  __device__ int2 corner(int job) const {
    const int band = job / (band_height * across);
    const int top = band * band_height;
    const int height = min(band_height, down - top);
    const int within = job - top * across;
    const int col = band % 2 == 0 ? within / height : across - 1 - within / height;
    const int rank = blockIdx.x % cluster_blocks;
    return make_int2(col * tile_cols,
                     ((top + within % height) * cluster_blocks + rank) * tile_rows);
  }
};

inline Jobs jobs_of(int M, int N, int K) {
  return {M / (tile_rows * cluster_blocks), N / tile_cols, K / tile_depth};
}

__device__ inline int first_job() {
  return blockIdx.x / cluster_blocks;
}

__device__ inline int cluster_count() {
  return gridDim.x / cluster_blocks;
}

// The fewest clusters that finish in as few rounds as all would. `limit` keeps them few in a small
// case, so that each has several jobs.
inline int clusters_for(Jobs jobs, int limit) {
  int sms = 0;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  const int most = min(sms / cluster_blocks, limit);
  const int rounds = (jobs.count() + most - 1) / most;
  return (jobs.count() + rounds - 1) / rounds;
}

// The ring. A `turn` counts steps over all of a block's work.

// All threads call this first.
__device__ inline void set_up_ring(Shared& shared) {
  if (threadIdx.x == 0) {
    for (int stage = 0; stage < stages; ++stage) {
      set_up(shared.full[stage], 1);
      set_up(shared.empty[stage], consumer_warps / 4 * cluster_blocks);
    }
  }
  sync_cluster();
}

// Each GPC has a clock of its own, and some run 2% faster than others. A cluster that ran ahead
// would only spend power, and share less in L2. So it waits until all jobs of the round before are
// nearly loaded. Only speed depends on that, so it does not wait for long.
__device__ inline void keep_pace(const volatile int* nearly_loaded, int job) {
  for (int tries = 0; tries < 100 && *nearly_loaded < job - first_job(); ++tries) {
  }
}

// Every second job goes backwards along K. It then begins with what L2 has just held.
__device__ inline void produce(Shared& shared, const Maps& maps, Jobs jobs, int* nearly_loaded) {
  const bool is_leader = blockIdx.x % cluster_blocks == 0;
  const int share = blockIdx.x % cluster_blocks * (tile_cols / cluster_blocks);
  bool is_backwards = false;
  unsigned turn = 0;
  for (int job = first_job(); job < jobs.count(); job += cluster_count()) {
    const int2 corner = jobs.corner(job);
    if (is_leader && job != first_job()) {
      keep_pace(nearly_loaded, job);
    }
    for (int step = 0; step < jobs.steps; ++step, ++turn) {
      if (is_leader && step == max(jobs.steps - 2, 0)) {
        atomicAdd(nearly_loaded, 1);
      }
      const int k = (is_backwards ? jobs.steps - 1 - step : step) * tile_depth;
      const int stage = turn % stages;
      wait(shared.empty[stage], turn / stages - 1);
      arrive_and_expect(shared.full[stage], sizeof(Tiles));
      load_box(shared.ring[stage].a, maps.a, corner.y, k, shared.full[stage]);
      multicast_box(&shared.ring[stage].b[share], maps.b, corner.x + share, k, shared.full[stage],
                    cluster_blocks);
    }
    is_backwards = !is_backwards;
  }
}

// One warp's wait for a wgmma speaks for its whole warpgroup.
__device__ inline void release(Shared& shared, unsigned turn) {
  if (threadIdx.x % 128 < cluster_blocks) {
    arrive_in_block(shared.empty[turn % stages], threadIdx.x % 128);
  }
}

// A consumer multiplies until `turn` reaches `stop`, which may not lie past the job's end. It
// leaves the last product running. `first` is the job's first turn, whose product replaces the
// sums.
__device__ inline void multiply_until(Sums& sums, Shared& shared, unsigned& turn, unsigned first,
                                      unsigned stop) {
  const int first_row = warpgroup() * 64;
#pragma unroll 1
  for (; turn < stop; ++turn) {
    const Tiles& tiles = shared.ring[turn % stages];
    wait(shared.full[turn % stages], turn / stages);
    wgmma_begin();
#pragma unroll
    for (int k = 0; k < tile_depth; k += 16) {
      wgmma(sums, &tiles.a[first_row][k], &tiles.b[0][k], turn > first || k > 0);
    }
    wgmma_commit();
    wgmma_wait<1>(sums);
    if (turn > first) {
      release(shared, turn - 1);
    }
  }
}

// Once for each job: waits for the product that was left running, and releases its stage. Then the
// sums can be read.
__device__ inline void finish_multiplying(Sums& sums, Shared& shared, unsigned turn) {
  wgmma_wait<0>(sums);
  release(shared, turn - 1);
}

// Results on their way to C.

// A thread's sums in BF16, two to a register.
using Results = uint32_t[64];
constexpr int result_parts = 4;

__device__ inline void round_sums(Results& results, const Sums& sums) {
#pragma unroll
  for (int i = 0; i < 64; ++i) {
    results[i] = rounded_pair(sums[2 * i], sums[2 * i + 1]);
  }
}

// Each consumer warp sends 64 columns of its results, as send_sums does. Send the parts in order:
// they use the outbox's two boxes in turn.
__device__ inline void send_part(Shared& shared, const Maps& maps, int2 corner,
                                 const Results& results, int part) {
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  TileRow* box = shared.outboxes[warp].boxes[part % 2];
  asm volatile("cp.async.bulk.wait_group.read 1;" ::: "memory");
  __syncwarp();  // Only lane 0 knows that the box is free.
#pragma unroll
  for (int piece = 0; piece < 4; ++piece) {
    const uint32_t* four = &results[part * 16 + piece * 4];
    const int place = (piece * 2 + lane / 16) ^ (lane % 8);
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
                 :
                 : "r"(shared_address(&box[lane % 16][place * 8])), "r"(four[0]), "r"(four[1]),
                   "r"(four[2]), "r"(four[3])
                 : "memory");
  }
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncwarp();  // Lane 0 sends what all lanes wrote.
  if (lane == 0) {
    asm volatile(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
        "cp.async.bulk.commit_group;"
        :
        : "l"(&maps.c), "r"(corner.x + part * 64), "r"(corner.y + warp * 16),
          "r"(shared_address(box))
        : "memory");
  }
}
