format: 1
answers:
  - id: tokens_a_second
    answer: 1000
    explanation: >-
      Each token reads every weight once, which is 3 GB. The arithmetic is far from being the limit.
  - id: cache_of_a_token
    answer: 128
    explanation: >-
      A key and a value, times 32 layers, 8 heads, 128 numbers and 2 bytes, is 131,072 bytes. So a
      text of 8,192 tokens takes 1 GiB, and each new token reads it all.
  - id: why_master_weights
    answer: b
    explanation: >-
      BF16 has a float's range, but only 8 bits of precision. A change of less than about 1/500 of a
      weight would leave it as it was.
  - id: merged_total
    answer: 2.68
    within: 0.005
    explanation: >-
      The highest is 3, so the first total stays. The second was taken against 1, and shrinks by
      exp(1 - 3): 2 + 5 x 0.135 = 2.68.
  - id: what_flash_saves
    answer: c
    explanation: >-
      It does the same arithmetic, and a little more. The scores grow with the square of the length,
      and they stay in registers.
  - id: scale_out_of_the_sum
    answer: d
    explanation: >-
      A factor comes out of a sum only if it is the same in every term. One that changes with k must
      be applied to each part of the sum, inside the loop.
