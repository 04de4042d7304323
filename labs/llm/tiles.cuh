// The instructions of a warp's matrix product, each wrapped in a function.
#pragma once

// Loads four 8 x 8 matrices of BF16. Lane 8 * m + r points at row r of matrix m. Every lane gets
// two neighbouring elements of each, from row lane / 4.
__device__ inline void ldmatrix(unsigned (&matrices)[4], const uint4* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(matrices[0]), "=r"(matrices[1]), "=r"(matrices[2]), "=r"(matrices[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
               : "memory");
}

// The same, but each matrix is transposed on the way: a lane's two elements are from column lane
// / 4.
__device__ inline void ldmatrix_transposed(unsigned (&matrices)[4], const uint4* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(matrices[0]), "=r"(matrices[1]), "=r"(matrices[2]), "=r"(matrices[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
               : "memory");
}

// sums (16 x 8) += a (16 x 16) * b (16 x 8). With r = lane / 4 and c = lane % 4 * 2, a lane holds:
//
//   a[0]  row r,     k = c, c + 1      a[2]  row r,     k = c + 8, c + 9
//   a[1]  row r + 8, k = c, c + 1      a[3]  row r + 8, k = c + 8, c + 9
//   b_low column r,  k = c, c + 1      b_high column r, k = c + 8, c + 9
//   sums[0], sums[1]  row r, columns c, c + 1      sums[2], sums[3]  the same in row r + 8
__device__ inline void mma(float (&sums)[4], const unsigned (&a)[4], unsigned b_low,
                           unsigned b_high) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_low), "r"(b_high));
}

// 2^x in one instruction. Answers below 2^-126 become 0.
__device__ inline float fast_exp2(float x) {
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
  return power;
}
