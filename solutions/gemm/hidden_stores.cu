// C = A * B, in which a tile's results wait in registers, and leave while the next is multiplied.
#include "tile_ring.cuh"

// So many steps give TMA time to empty an outbox before it is filled again.
constexpr int steps_between_parts = 4;  // tune: 1, 4, 16

__device__ void consume(Shared& shared, const Maps& maps, Jobs jobs) {
  // Both belong to the job before, if there was one.
  Results results;
  int2 corner;
  unsigned turn = 0;
  for (int job = first_job(); job < jobs.count(); job += cluster_count()) {
    const unsigned first = turn;
    const unsigned end = first + jobs.steps;
    Sums sums;
    // Unrolled, so that each part names its own registers.
#pragma unroll
    for (int part = 0; part < result_parts; ++part) {
      multiply_until(sums, shared, turn, first, min(turn + steps_between_parts, end));
      if (job != first_job()) {
        send_part(shared, maps, corner, results, part);
      }
    }
    corner = jobs.corner(job);
    multiply_until(sums, shared, turn, first, end);
    finish_multiplying(sums, shared, turn);
    round_sums(results, sums);
  }
  // The last job has none to hide behind.
#pragma unroll
  for (int part = 0; part < result_parts; ++part) {
    send_part(shared, maps, corner, results, part);
  }
  finish_sending();
}

__global__ void __launch_bounds__(threads_per_block, 1) __cluster_dims__(cluster_blocks)
    gemm(const __grid_constant__ Maps maps, Jobs jobs, int* nearly_loaded) {
  extern __shared__ Shared memory[];
  Shared& shared = memory[0];
  set_up_ring(shared);
  if (warpgroup() < 2) {
    take_registers();
    consume(shared, maps, jobs);
  } else {
    give_registers();
    // The others leave, since even waiting at the barrier below takes time from the consumers.
    if (threadIdx.x != consumer_threads) {
      return;
    }
    produce(shared, maps, jobs, nearly_loaded);
  }
  // A block's shared memory must last until the others have made their last arrivals in it.
  sync_cluster();
}

void solve(const bf16* A, const bf16* Bt, bf16* C, int M, int N, int K, int cluster_limit) {
  const Jobs jobs = jobs_of(M, N, K);
  const int blocks = clusters_for(jobs, cluster_limit) * cluster_blocks;
  int* nearly_loaded = nullptr;
  cudaMalloc(&nearly_loaded, sizeof(int));
  cudaMemset(nearly_loaded, 0, sizeof(int));
  cudaFuncSetAttribute(gemm, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
  gemm<<<blocks, threads_per_block, sizeof(Shared)>>>(maps_of(A, Bt, C, M, N, K), jobs,
                                                      nearly_loaded);
  cudaFree(nearly_loaded);
}
