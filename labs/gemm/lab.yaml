id: gemm
title: GEMM to the top
track: true
ladder:
  - {exercise: register_tiles}
  - {exercise: vector_loads}
  - {exercise: register_pressure}
  - {exercise: warp_tiles}
  - {exercise: double_buffering}
  - {exercise: wmma}
  - {exercise: mma_sync}
  - {exercise: async_copies}
  - {exercise: tma_wgmma}
  - {exercise: producer_consumer}
  - {exercise: persistent}
  - {exercise: hidden_stores}
exercises:
  - id: register_tiles
    title: A rectangle of results for each thread
    grader: gemm_tiles
    rungs:
      # R x S results load 2 / R + 2 / S bytes per FLOP, so a column of any length loads over 2.
      - name: outer_product
        points: 10
        speed: {default: 35, H100 80GB HBM3: 55}
        evidence:
          load_bytes_per_flop: {at_most: 1.2}

  - id: vector_loads
    title: Four floats at a time
    grader: gemm_tiles
    rungs:
      - name: vectorised
        points: 10
        speed: {default: 45, H100 80GB HBM3: 75}
        evidence:
          load_bytes_per_flop: {at_most: 1.2}
          global_load_width: {at_least: 15}
          shared_load_width: {at_least: 15}
          global_store_width: {at_least: 15}

  - id: register_pressure
    title: As many sums as the registers hold
    grader: gemm_tiles
    rungs:
      # 8 x 8 results count 0.53, and 16 x 8 count 0.41.
      - name: fits
        points: 5
        speed: {default: 45, H100 80GB HBM3: 77}
        evidence:
          spill_bytes: {at_most: 0}
          load_bytes_per_flop: {at_most: 0.46}

  - id: warp_tiles
    title: A tile for each warp
    grader: gemm_tiles
    rungs:
      # With 16 x 8 results, a wavefront feeds 256 multiply-adds in rows, and 341 in a zigzag.
      - name: warp_tiled
        points: 10
        speed: {default: 50, H100 80GB HBM3: 85}
        evidence:
          global_load_bytes_per_flop: {at_most: 0.15}
          shared_load_wavefronts: {at_most: M * N * K / 300}

  - id: double_buffering
    title: Load the next tiles while multiplying these
    grader: gemm_tiles
    rungs:
      - name: overlapped
        points: 15
        speed: {default: 80, H100 80GB HBM3: 95}
        speed_only: true

  - id: stream_k
    title: Share out the last wave
    grader: gemm_waves
    rungs:
      - name: balanced
        points: 10
        speed: {default: 100, H100 80GB HBM3: 103}
        speed_only: true

  - id: wmma
    title: Tensor cores, through WMMA
    grader: gemm_bf16
    rungs:
      - name: tensor_cores
        points: 10
        speed: {default: 15, H100 80GB HBM3: 25}
        evidence:
          tensor_flop_share: {at_least: 0.99}

  - id: mma_sync
    title: ldmatrix, mma.sync and a swizzle
    grader: gemm_bf16
    rungs:
      - name: swizzled
        points: 10
        speed: {default: 20, H100 80GB HBM3: 33}
        evidence:
          tensor_flop_share: {at_least: 0.99}
          shared_load_wavefront_ratio: {at_most: 1.05}

  - id: async_copies
    title: A ring of asynchronous copies
    grader: gemm_bf16
    rungs:
      - name: pipelined
        points: 10
        speed: {default: 35, H100 80GB HBM3: 48}
        evidence:
          tensor_flop_share: {at_least: 0.99}
          async_load_share: {at_least: 0.9}
          # Nothing can hide the first step's loads, and the round case may have only two steps.
          hidden_load_share: {at_least: 0.4}

  - id: mbarrier
    title: A barrier in shared memory
    grader: hopper_mbarrier
    rungs:
      - name: handed_over
        points: 5
        evidence:
          mbarrier_waits:
            at_least: rows
            remedy: Let the consumer wait at an mbarrier for each row.
          shared_load_bytes: {at_least: 4 * rows * cols}
          barriers:
            at_most: rows - 1
            remedy: Keep __syncthreads() out of the loop.

  - id: tensor_copy
    title: One tensor copy
    grader: hopper_tensor_copy
    rungs:
      - name: fetched
        points: 5
        evidence:
          tma_load_share: {at_least: 0.99}

  - id: one_wgmma
    title: One batch of wgmma
    grader: hopper_wgmma
    rungs:
      - name: multiplied
        points: 5
        evidence:
          wgmma_flop_share: {at_least: 0.95}

  - id: tma_wgmma
    title: TMA and wgmma
    grader: gemm_hopper
    rungs:
      - name: hopper
        points: 15
        speed: {default: 62, H100 80GB HBM3: 70}
        evidence:
          wgmma_flop_share: {at_least: 0.95}
          tma_load_share: {at_least: 0.9}
          stages_in_flight: {at_least: 2}

  - id: producer_consumer
    title: Producer and consumer warps
    grader: gemm_hopper
    rungs:
      - name: specialised
        points: 15
        speed: {default: 84, H100 80GB HBM3: 87}
        evidence:
          wgmma_flop_share: {at_least: 0.95}
          tma_load_share: {at_least: 0.9}
          stages_in_flight: {at_least: 2}
          producer_load_share: {at_least: 0.9}

  - id: cluster_pair
    title: A cluster of two blocks
    grader: hopper_cluster
    rungs:
      - name: exchanged
        points: 5
        evidence:
          remote_shared_bytes:
            at_least: 4 * rows * cols
            remedy: Read each number from the other block's shared memory.

  - id: persistent
    title: Persistent blocks in clusters
    grader: gemm_hopper
    rungs:
      - name: persistent
        points: 20
        speed: {default: 93, H100 80GB HBM3: 95}
        evidence:
          wgmma_flop_share: {at_least: 0.95}
          tma_load_share: {at_least: 0.9}
          stages_in_flight: {at_least: 2}
          producer_load_share: {at_least: 0.9}
          multicast_load_share: {at_least: 0.2}

  - id: hidden_stores
    title: Store one tile while the next is multiplied
    grader: gemm_hopper_rounds
    rungs:
      # A cluster has three jobs in the round case, and nothing can hide the last one's stores.
      - name: hidden
        points: 10
        speed: {default: 95, H100 80GB HBM3: 97}
        evidence:
          wgmma_flops: {at_most: 452984832}  # The product's own: an extra wgmma hides nothing.
          hidden_store_share: {at_least: 0.45}
          local_bytes: {at_most: 0}
