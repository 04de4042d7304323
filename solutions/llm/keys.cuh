// Keys: whole numbers of 16 bits that sort as BF16 numbers do.
#pragma once

// The bits of positive numbers are in order already, and setting the top bit puts them above the
// rest. Those of negative numbers run backwards, so they are all flipped. `value` came from a BF16.
__device__ inline unsigned key_of(float value) {
  const unsigned bits = __float_as_uint(value) >> 16;
  return bits ^ (bits >= 0x8000 ? 0xffff : 0x8000);
}

__device__ inline float value_of(unsigned key) {
  return __uint_as_float((key ^ (key >= 0x8000 ? 0x8000 : 0xffff)) << 16);
}
