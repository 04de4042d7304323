arguments:
  - {name: queries, type: __nv_bfloat16, shape: [batch, 4 * kv_heads, 64], range: [-4, 4]}
  - {name: keys, type: __nv_bfloat16, shape: [batch * most_pages, kv_heads, 16, 64], range: [-2, 2]}
  - {name: values, type: __nv_bfloat16, shape: [batch * most_pages, kv_heads, 16, 64]}
  - {name: page_table, type: int, shape: [batch, most_pages]}
  # See `prepare` for all five.
  - {name: lengths, type: int, shape: [batch], range: [0, 1000000000]}
  # A weighted mean of values within 1 of zero. Weights that are rounded to BF16 for tensor cores
  # put it out by at most 2^-8, and it may then round to a neighbouring BF16.
  - name: out
    type: __nv_bfloat16
    shape: [batch, 4 * kv_heads, 64]
    role: output
    tolerance: {absolute: 1 / 2^8, relative: 1 / 2^7}
  - {name: batch, type: int}
  - {name: kv_heads, type: int}
  - {name: most_pages, type: int}
cases:
  - {batch: 1, kv_heads: 1, most_pages: 1}
  - {batch: 4, kv_heads: 1, most_pages: 3}
  - {batch: 2, kv_heads: 2, most_pages: 5}
named_cases:
  # Every weight is 0 or 1, so only the sums can round. An output is about 0.018, and this allows
  # for storing partial results in BF16 twice, but not for a running sum in BF16.
  equal_weights_need_float_sums:
    sizes: {batch: 1, kv_heads: 1, most_pages: 64}
    seed: 1
    ranges: {keys: [0, 0]}
    absolute: {out: 1.5e-4}
  # The mean of values of both signs is near 0, which hides a total that has lost small weights.
  one_sided_values_need_a_float_total:
    sizes: {batch: 1, kv_heads: 1, most_pages: 64}
    seed: 1
    ranges: {keys: [-1, 1], values: [0.5, 1]}
round: {batch: 1, kv_heads: 1, most_pages: 8}
timed: {batch: 256, kv_heads: 8, most_pages: 64}
baseline: memcpy
flops: 4 * 64 * 4 * kv_heads * batch * (16 * most_pages - 15)
bytes: 2 * 2 * 64 * kv_heads * batch * (16 * most_pages - 15 + 4)
