format: 1
questions:
  - id: tokens_a_second
    ask: >-
      A model has 6 billion weights of 4 bits each, and writes for one user. The GPU's memory moves
      3,000 GB a second. Leaving out scales and the cache, at most how many tokens can it write in a
      second?
  - id: cache_of_a_token
    ask: >-
      A model has 32 layers, each with 8 heads of keys and values, of 128 BF16 numbers each. How
      many KiB of KV cache does one token take?
  - id: why_master_weights
    ask: Why does an optimiser keep a float copy of each BF16 weight?
    choices:
      - BF16 would overflow
      - Small changes would be rounded away
      - Floats load faster
      - Tensor cores need floats
  - id: merged_total
    ask: >-
      Two pieces of a softmax are merged. One has a highest score of 3 and a total of 2, and the
      other a highest score of 1 and a total of 5. What is the merged total, to two decimal places?
  - id: what_flash_saves
    ask: What does FlashAttention save, beside a product, a softmax and a product as three kernels?
    choices:
      - Most of the multiplications
      - Most of the exponentials
      - Storing the scores and loading them again
      - Loading the queries
  - id: scale_out_of_the_sum
    ask: Which scale cannot wait for the epilogue of C = A * B?
    choices:
      - One for the whole of A
      - One for each row of A
      - One for each column of B
      - One for each 128 values of k
