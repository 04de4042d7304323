# The problem of llm_paged_attention.yaml, where its tolerance is derived, for few long sequences.
reference: llm_paged_attention.cu
arguments:
  - {name: queries, type: __nv_bfloat16, shape: [batch, 4 * kv_heads, 64], range: [-4, 4]}
  - {name: keys, type: __nv_bfloat16, shape: [batch * most_pages, kv_heads, 16, 64], range: [-2, 2]}
  - {name: values, type: __nv_bfloat16, shape: [batch * most_pages, kv_heads, 16, 64]}
  - {name: page_table, type: int, shape: [batch, most_pages]}
  - {name: lengths, type: int, shape: [batch], range: [0, 1000000000]}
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
  - {batch: 2, kv_heads: 2, most_pages: 2}
  - {batch: 2, kv_heads: 1, most_pages: 67}  # The second sequence leaves whole pieces empty.
named_cases:
  equal_weights_need_float_sums:
    sizes: {batch: 1, kv_heads: 1, most_pages: 64}
    seed: 1
    ranges: {keys: [0, 0]}
    absolute: {out: 1.5e-4}
  one_sided_values_need_a_float_total:
    sizes: {batch: 1, kv_heads: 1, most_pages: 64}
    seed: 1
    ranges: {keys: [-1, 1], values: [0.5, 1]}
round: {batch: 1, kv_heads: 1, most_pages: 130}
timed: {batch: 2, kv_heads: 8, most_pages: 8192}
baseline: memcpy
flops: 4 * 64 * 4 * kv_heads * batch * (16 * most_pages - 15)
bytes: 2 * 2 * 64 * kv_heads * batch * (16 * most_pages - 15 + 4)
