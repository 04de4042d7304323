id: llm
title: The kernels of a language model
track: true
files: [graders/llm_transformer_train.py]
exercises:
  - id: embedding
    title: "Embeddings: eight numbers at a time"
    grader: llm_embedding
    rungs:
      - {name: correct, points: 2}
      # A warp's pack is 256 elements. One request loads it, and one more may load its token.
      - name: packed
        points: 3
        speed: {default: 65, H100 80GB HBM3: 85}
        evidence:
          global_store_width: {at_least: 15}
          global_load_requests:
            at_most: 3 * n * dim / 256
            remedy: Read the table with load_pack.

  - id: swiglu
    title: "SwiGLU: one kernel for two operations"
    grader: llm_swiglu
    rungs:
      - {name: correct, points: 0}
      # Storing the activations and loading them again counts 1.67.
      - name: fused
        points: 4
        speed: {default: 70, H100 80GB HBM3: 90}
        evidence:
          global_bytes_ratio: {at_most: 1.1}
          global_load_width: {at_least: 15}
          global_store_width: {at_least: 15}

  - id: rmsnorm
    title: RMSNorm with its residual
    grader: llm_rmsnorm
    rungs:
      - {name: correct, points: 3}
      # An element loads its update, its residual and its gain: 6 bytes. A second pass makes 8.
      - name: one_pass
        points: 4
        speed: {default: 65, H100 80GB HBM3: 88}
        evidence:
          global_load_bytes:
            at_most: 7 * rows * dim
            remedy: Keep the sums in registers while the block adds up their squares.
          global_load_width: {at_least: 15}
          global_store_width: {at_least: 15}

  - id: rope
    title: Rotary position embeddings
    grader: llm_rope
    rungs:
      - {name: correct, points: 3}
      # An element is 2 bytes and its share of a turn 4, over the heads that use one load of it:
      # 6 with no reuse, 4 for two heads, and 3 for four. Its position adds a little.
      - name: shared_turns
        points: 4
        speed: {default: 65, H100 80GB HBM3: 88}
        evidence:
          global_load_bytes:
            at_most: 3.7 * 64 * n * heads
            remedy: Load a pack's turns once, and use them for at least four heads.
          global_store_width: {at_least: 15}

  - id: cross_entropy
    title: "Cross-entropy: a softmax that is never stored"
    grader: llm_cross_entropy
    rungs:
      - {name: stable, points: 2}
      - name: one_pass
        points: 4
        speed: {default: 60, H100 80GB HBM3: 80}
        evidence:
          global_bytes_ratio:
            at_most: 1.3
            remedy: Keep a running maximum and a running total, so that each logit is loaded once.
          global_load_requests:
            at_most: 1.6 * rows * vocab / 256
            remedy: Read the logits with load_pack.

  - id: norm_backward
    title: A backward pass
    grader: llm_norm_backward
    rungs:
      - {name: correct, points: 4}
      # An element loads itself, its d_out and at most its gain: 6 bytes, and 1 more if the sums of
      # each four rows pass through memory. A second pass over x and d_out makes at least 8.
      - name: summed_first
        points: 6
        speed: {default: 45, H100 80GB HBM3: 65}
        evidence:
          global_atomics:
            at_most: rows * dim / 4
            remedy: Give a block at least four rows, and add up their shares of d_gain in registers.
          global_load_bytes:
            at_most: 7.5 * rows * dim
            remedy: Load x and d_out once, and keep them in registers for both results.

  - id: adamw
    title: "AdamW: weights in two precisions"
    grader: llm_adamw
    rungs:
      - {name: correct, points: 3}
      # Four weights at a time make accesses of 16, 16, 16 and 8 bytes: 14 on average.
      - name: wide
        points: 3
        speed: {default: 70, H100 80GB HBM3: 90}
        evidence:
          global_bytes_ratio: {at_most: 1.1}
          global_load_width: {at_least: 12}
          global_store_width: {at_least: 12}

  - id: sample
    title: Drawing a token
    grader: llm_sample
    rungs:
      - {name: correct, points: 0}
      # Threads that each walk a stretch of their own touch at least twice the sectors they need.
      - name: cooperative
        points: 6
        speed: {default: 25, H100 80GB HBM3: 40}
        evidence:
          threads: {at_least: 32 * rows}
          global_load_sector_ratio: {at_most: 1.5}

  - id: top_k
    title: "Top-k: selecting without sorting"
    grader: llm_top_k
    rungs:
      - {name: correct, points: 0}
      # The count is of passes over the row. Digits of four bits take four.
      - name: radix_select
        points: 6
        speed: {default: 15, H100 80GB HBM3: 25}
        evidence:
          global_bytes_ratio:
            at_most: 4.5
            remedy: Settle a whole digit of the key in each pass, with a histogram in shared memory.

  - id: top_p
    title: "Top-p: weights in fixed point"
    grader: llm_top_p
    rungs:
      - {name: correct, points: 0}
      # A pass for the maximum, one for the total, and up to four for the digits.
      - name: radix_select
        points: 6
        speed: {default: 10, H100 80GB HBM3: 15}
        evidence:
          global_bytes_ratio:
            at_most: 6.5
            remedy: Settle a whole digit of the key in each pass, with a histogram of weights.

  - id: gemv_int4
    title: Weights in four bits
    grader: llm_gemv_int4
    rungs:
      - {name: correct, points: 4}
      # A weight loads 0.56 bytes of its own, or 0.75 if each word loads the scale, and 2 of x over
      # the rows that share them: 0.5 for four rows, and 1 for two.
      - name: shared_inputs
        points: 6
        speed: {default: 40, H100 80GB HBM3: 55}
        evidence:
          global_load_bytes:
            at_most: 1.5 * rows * cols
            remedy: Use each element of x that you load for at least four rows.

  - id: paged_attention
    title: Attention over a paged cache
    grader: llm_paged_attention
    rungs:
      - {name: correct, points: 5}
      # Loading the keys and values for each query head counts over 4. Loading them once counts 1,
      # and up to 2.5 with the queries and the page table read again by every lane.
      - name: shared_keys
        points: 8
        speed: {default: 25, H100 80GB HBM3: 35}
        evidence:
          global_bytes_ratio:
            at_most: 3
            remedy: Load each key and value once, and use it for all four query heads.

  - id: split_decode
    title: Splitting a long sequence
    grader: llm_split_decode
    rungs:
      - {name: correct, points: 0}
      # The round case is one sequence of over 2,048 tokens, with one head of keys.
      - name: split
        points: 8
        speed: {default: 35, H100 80GB HBM3: 55}
        evidence:
          blocks:
            at_least: 3
            remedy: Give each block a piece of at most 1,024 tokens.
          global_bytes_ratio:
            at_most: 3
            remedy: Split the tokens between blocks, and keep the four query heads together.

  - id: routing
    title: Choosing experts
    grader: llm_routing
    rungs:
      - {name: correct, points: 0}
      # A token makes four atomics of its own. A block of 32 tokens needs at most 64.
      - name: cooperative
        points: 6
        speed: {default: 25, H100 80GB HBM3: 40}
        evidence:
          global_load_sector_ratio: {at_most: 1.1}
          global_atomics:
            at_most: 2 * n
            remedy: Count in shared memory, over at least 32 tokens, and add each count once.

  - id: grouped_gemm
    title: All experts in one launch
    grader: llm_grouped_gemm
    rungs:
      - {name: correct, points: 0}
      # One more launch may plan the tiles. The round case has four experts.
      - name: grouped
        points: 8
        speed: {default: 30, H100 80GB HBM3: 45}
        evidence:
          copied_bytes:
            at_most: 0
            remedy: Leave the counts on the GPU, and let each block read them.
          launches: {at_most: 2}
          tensor_flop_share: {at_least: 0.9}

  - id: flash_mma
    title: Flash attention on tensor cores
    grader: llm_flash
    rungs:
      # The softmax's own arithmetic is a few percent of all. One product off the tensor cores is
      # half.
      - name: tensor_cores
        points: 10
        evidence:
          tensor_flop_share: {at_least: 0.9}
          global_store_bytes:
            at_most: 2 * 2 * 128 * heads * n
            remedy: Keep the scores in registers, and store only the output.
      # Of the round case's full products, tiles of 64 keep 0.625 and tiles of 128 keep 0.75.
      - name: causal
        points: 4
        speed: {default: 18, H100 80GB HBM3: 22}
        evidence:
          tensor_flops:
            at_most: 0.85 * 4 * 128 * heads * n^2
            remedy: End the loop at the last key that the block's queries can see.

  - id: flash_pipelined
    title: Hiding attention's loads
    grader: llm_flash
    rungs:
      - {name: correct, points: 0}
      # Queries that are loaded plainly are up to a quarter of the round case's loads.
      - name: pipelined
        points: 8
        speed: {default: 25, H100 80GB HBM3: 32}
        evidence:
          tensor_flop_share: {at_least: 0.9}
          async_load_share: {at_least: 0.7}
          # The round case is short. With tiles of 128 keys, a ring hides only a quarter of it.
          hidden_load_share: {at_least: 0.2}

  - id: flash_wgmma
    title: Flash attention with wgmma
    grader: llm_flash_hopper
    rungs:
      # Queries that are loaded plainly are a third of the round case's loads.
      - name: hopper
        points: 15
        speed: {default: 50, H100 80GB HBM3: 55}
        evidence:
          wgmma_flop_share: {at_least: 0.9}
          tma_load_share: {at_least: 0.6}

  - id: flash_overlap
    title: A softmax beside the products
    grader: llm_flash_hopper
    rungs:
      - {name: correct, points: 0}
      - name: overlapped
        points: 20
        speed: {default: 71, H100 80GB HBM3: 72}
        speed_only: true

  - id: quantise
    title: Rounding to FP8
    grader: llm_quantise
    rungs:
      - {name: correct, points: 3}
      # Loading the row twice counts 1.67.
      - name: one_pass
        points: 3
        speed: {default: 65, H100 80GB HBM3: 85}
        evidence:
          global_bytes_ratio:
            at_most: 1.2
            remedy: Keep the row in registers while the block finds its scale.
          global_load_width: {at_least: 15}

  - id: fp8_gemm
    title: An FP8 product with scales
    grader: llm_fp8_gemm
    rungs:
      - name: fp8
        points: 15
        speed: {default: 140, H100 80GB HBM3: 155}
        evidence:
          wgmma_flop_share: {at_least: 0.9}

  - id: transformer
    title: A transformer that writes
    grader: llm_transformer
    rungs:
      - {name: writes, points: 20}
