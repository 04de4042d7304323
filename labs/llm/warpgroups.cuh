// Hopper's instructions for attention and FP8 products, each wrapped in a function. The gemm track
// introduces them. Outside labrun, build with nvcc -gencode=arch=compute_90a,code=sm_90a.
#pragma once

#include <cudaTypedefs.h>

#include <cstdint>

#include "packs.cuh"

// A row of a box is the 128 bytes that TMA swizzles and wgmma unswizzles. The pattern repeats every
// 8 rows, so a box must start at a multiple of 1024 bytes.
constexpr int box_row_bytes = 128;
using BoxRow = bf16[box_row_bytes / sizeof(bf16)];

__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Barriers. A phase ends when all its arrivals have been made and its expected bytes have landed.

using Barrier = uint64_t;

// One thread calls this, and a barrier of the block or cluster follows before any use.
__device__ inline void set_up(Barrier& barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(&barrier)),
               "r"(arrivals)
               : "memory");
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

__device__ inline void arrive_and_expect(Barrier& barrier, int bytes) {
  asm volatile(
      "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(&barrier)),
      "r"(bytes)
      : "memory");
}

// One arrival for the whole warp.
__device__ inline void arrive_for_warp(Barrier& barrier) {
  if (threadIdx.x % 32 == 0) {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(&barrier))
                 : "memory");
  }
}

// One arrival for the whole warp in each block of the cluster, at the barrier in the same place.
__device__ inline void arrive_in_cluster(Barrier& barrier, int blocks) {
  if (threadIdx.x % 32 < blocks) {
    asm volatile(
        "{ .reg .b32 theirs; mapa.shared::cluster.u32 theirs, %0, %1;"
        "  mbarrier.arrive.shared::cluster.b64 _, [theirs]; }" ::"r"(shared_address(&barrier)),
        "r"(threadIdx.x % 32)
        : "memory");
  }
}

// Waits for the end of a phase, counted from 0: the current one, or the one before. Phase -1 is
// over from the start.
__device__ inline void wait(Barrier& barrier, unsigned phase) {
  for (unsigned is_over = 0; is_over == 0;) {
    asm volatile(
        "{ .reg .pred over; mbarrier.try_wait.parity.shared::cta.b64 over, [%1], %2;"
        "  selp.u32 %0, 1, 0, over; }"
        : "=r"(is_over)
        : "r"(shared_address(&barrier)), "r"(phase % 2)
        : "memory");
  }
}

// A barrier for all threads of all blocks of the cluster.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// TMA, the copy engine.

// On the host: describes a row-major matrix of one- or two-byte elements, in boxes of box_rows.
template <typename Element>
CUtensorMap tensor_map(const Element* matrix, cuuint64_t rows, cuuint64_t cols,
                       cuuint32_t box_rows) {
  PFN_cuTensorMapEncodeTiled_v12000 encode = nullptr;
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", reinterpret_cast<void**>(&encode),
                                   12000, cudaEnableDefault);
  const cuuint64_t shape[] = {cols, rows};
  const cuuint64_t row_bytes = cols * sizeof(Element);
  const cuuint32_t box[] = {box_row_bytes / sizeof(Element), box_rows};
  const cuuint32_t strides[] = {1, 1};
  CUtensorMap map;
  encode(&map,
         sizeof(Element) == 1 ? CU_TENSOR_MAP_DATA_TYPE_UINT8 : CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, 2,
         const_cast<Element*>(matrix), shape, &row_bytes, box, strides,
         CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
         CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

// One thread starts a copy of the box at [row][col]. Its bytes count towards the barrier.
__device__ inline void load_box(void* box, const CUtensorMap& map, int row, int col,
                                Barrier& barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(box)),
      "l"(&map), "r"(col), "r"(row), "r"(shared_address(&barrier))
      : "memory");
}

// The same, into the first `blocks` blocks of the cluster, and towards the barrier of each.
__device__ inline void multicast_box(void* box, const CUtensorMap& map, int row, int col,
                                     Barrier& barrier, int blocks) {
  const uint16_t receivers = (1 << blocks) - 1;
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(box)),
      "l"(&map), "r"(col), "r"(row), "r"(shared_address(&barrier)), "h"(receivers)
      : "memory");
}

// wgmma, which the 128 threads of a warpgroup call together. Each of its warps gets 16 rows of the
// sums, laid out as results of mma.sync side by side: four floats for each 8 columns.

// The shuffle shows the compiler that all lanes agree, so it works addresses out once for the warp.
__device__ inline int warpgroup() {
  return __shfl_sync(0xffffffff, threadIdx.x / 128, 0);
}

// In a block of three warpgroups, each thread starts with 168 registers. The producer needs far
// fewer, and hands them to the two consumers.
__device__ inline void give_registers() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
}

__device__ inline void take_registers() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
}

// Tells wgmma where an operand starts, how far on its next box is, and that it is swizzled, with
// 1024 bytes to each 8 rows. Distances count 16 bytes.
__device__ inline uint64_t descriptor(const void* first, uint64_t bytes_to_next_box = 0) {
  constexpr uint64_t layout = uint64_t{8 * box_row_bytes / 16} << 32 | uint64_t{1} << 62;
  return layout | bytes_to_next_box / 16 << 16 | (shared_address(first) & 0x3ffff) / 16;
}

// Comes before each batch of wgmma.
__device__ inline void wgmma_begin() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

// Closes a batch.
__device__ inline void wgmma_commit() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

#define SUMS_4(j) "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3])
#define SUMS_16(j) SUMS_4(j), SUMS_4(j + 1), SUMS_4(j + 2), SUMS_4(j + 3)
#define SUMS_64(j) SUMS_16(j), SUMS_16(j + 4), SUMS_16(j + 8), SUMS_16(j + 12)

// Waits until at most `running` batches are left. Batches end in order.
template <int running>
__device__ inline void wgmma_wait() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(running) : "memory");
}

// The same, for sums that are then finished. Naming them stops the compiler reading them sooner.
template <int running, int eighths>
__device__ inline void wgmma_wait(float (&sums)[eighths][4]) {
  wgmma_wait<running>();
#pragma unroll
  for (int j = 0; j < eighths; j += 16) {
    asm volatile("" : SUMS_64(j)::"memory");
  }
}

// Starts sums (64 x 128) += a * transposed b, or = if `add` is false. `a` is the first of 64 rows x
// 16 elements in a box, and `b` the first of 128 rows x 16.
__device__ inline void wgmma_from_shared(float (&sums)[16][4], const bf16* a, const bf16* b,
                                         bool add) {
  asm volatile(
      "{ .reg .pred add; setp.ne.u32 add, %66, 0;"
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11,"
      " %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23,"
      " %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35,"
      " %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
      " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59,"
      " %60, %61, %62, %63},"
      " %64, %65, add, 1, 1, 0, 0; }"  // Negate nothing and transpose nothing.
      : SUMS_64(0)
      : "l"(descriptor(a)), "l"(descriptor(b)), "r"(static_cast<int>(add))
      : "memory");
}

// Starts sums (64 x 128) += a * b, where each warp has its 16 x 16 of `a` as for mma.sync, and must
// leave it alone until the batch ends. b is 16 rows x 128: those from `left` on, in one box, and
// those from `right` on, in a later one.
__device__ inline void wgmma_from_registers(float (&sums)[16][4], const unsigned (&a)[4],
                                            const BoxRow& left, const BoxRow& right) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11,"
      " %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23,"
      " %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35,"
      " %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
      " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59,"
      " %60, %61, %62, %63},"
      " {%64, %65, %66, %67}, %68, 1, 1, 1, 1;"  // Add, negate nothing, and take b by rows of k.
      : SUMS_64(0)
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]),
        "l"(descriptor(left, shared_address(right) - shared_address(left)))
      : "memory");
}

// Starts sums (64 x 256) += a * transposed b in E4M3, or = if `add` is false. `a` is the first of
// 64 rows x 32 codes in a box, and `b` the first of 256 rows x 32.
__device__ inline void wgmma_fp8(float (&sums)[32][4], const unsigned char* a,
                                 const unsigned char* b, bool add) {
  asm volatile(
      "{ .reg .pred add; setp.ne.u32 add, %130, 0;"
      "wgmma.mma_async.sync.aligned.m64n256k32.f32.e4m3.e4m3 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11,"
      " %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23,"
      " %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35,"
      " %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
      " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59,"
      " %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %70, %71,"
      " %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83,"
      " %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95,"
      " %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107,"
      " %108, %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119,"
      " %120, %121, %122, %123, %124, %125, %126, %127},"
      " %128, %129, add, 1, 1; }"
      : SUMS_64(0), SUMS_64(16)
      : "l"(descriptor(a)), "l"(descriptor(b)), "r"(static_cast<int>(add))
      : "memory");
}

// Rounds sums to BF16. Each 16 columns of them are then an A operand.
template <int eighths>
__device__ inline void round_operands(unsigned (&operands)[eighths / 2][4],
                                      const float (&sums)[eighths][4]) {
#pragma unroll
  for (int j = 0; j < eighths; ++j) {
    operands[j / 2][j % 2 * 2] = rounded_pair(sums[j][0], sums[j][1]);
    operands[j / 2][j % 2 * 2 + 1] = rounded_pair(sums[j][2], sums[j][3]);
  }
}

// Two boxes of 16 rows, through which one warp's results leave.
struct alignas(1024) Outbox {
  BoxRow boxes[2][16];
};

// Rounds a warp's 16 rows of sums, and has TMA store them at [row][col] while the warp goes on.
// `map` describes a BF16 matrix in boxes of 16 rows.
template <int eighths>
__device__ inline void send_rows(const CUtensorMap& map, int row, int col,
                                 const float (&sums)[eighths][4], Outbox& outbox) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int part = 0; part < eighths / 8; ++part) {
    // The copy before last, which lane 0 started from this box, must have finished reading it.
    BoxRow* box = outbox.boxes[part % 2];
    asm volatile("cp.async.bulk.wait_group.read 1;" ::: "memory");
    __syncwarp();
#pragma unroll
    for (int chunk = 0; chunk < 8; chunk += 2) {
      const float(&left)[4] = sums[part * 8 + chunk];
      const float(&right)[4] = sums[part * 8 + chunk + 1];
      const bf16* place = &box[lane % 16][((chunk + lane / 16) ^ (lane % 8)) * pack_size];
      asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(
                       shared_address(place)),
                   "r"(rounded_pair(left[0], left[1])), "r"(rounded_pair(left[2], left[3])),
                   "r"(rounded_pair(right[0], right[1])), "r"(rounded_pair(right[2], right[3]))
                   : "memory");
    }
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");  // Only now can TMA see those.
    __syncwarp();
    if (lane == 0) {
      asm volatile(
          "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];" ::"l"(&map),
          "r"(col + part * 64), "r"(row), "r"(shared_address(box))
          : "memory");
      asm volatile("cp.async.bulk.commit_group;" ::: "memory");
    }
  }
}

// A warp calls this before it ends, so that its outbox outlasts the copies.
__device__ inline void finish_sending() {
  asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
}
