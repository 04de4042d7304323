id: precision
title: Mixed-precision inference
track: true
files: [graders/precision_network.cuh]
exercises:
  - id: mlp_fp32
    title: A two-layer network in FP32
    grader: precision_fp32
    rungs:
      # Loading each weight once for 16 samples takes 1 / 8 byte per FLOP, and once for each takes 2.
      - name: reused
        points: 5
        speed: {default: 30, H100 80GB HBM3: 90}
        evidence:
          global_load_bytes_per_flop:
            at_most: 1.2
            remedy: Load each run of weights once, and use it for all 16 samples.

  - id: long_sum
    title: Why a long sum needs FP32
    grader: precision_means
    rungs:
      - {name: accurate, points: 3}

  - id: mlp_fp16
    title: Store in FP16, add in FP32
    grader: precision_fp16
    rungs:
      # With the given copies of samples, loads of a __half2 count about 5, and of 8 bytes 8.
      - name: packed
        points: 5
        speed: {default: 15, H100 80GB HBM3: 38}
        evidence:
          global_load_width: {at_least: 6, remedy: Fetch all 16 bytes of a run with one load.}

  - id: mlp_bf16
    title: Trade digits for range with BF16
    grader: precision_bf16
    rungs:
      - name: packed
        points: 4
        speed: {default: 15, H100 80GB HBM3: 38}
        evidence:
          global_load_width: {at_least: 6, remedy: Fetch all 16 bytes of a run with one load.}

  - id: mlp_tensor
    title: The same on tensor cores
    grader: precision_fp16
    rungs:
      - name: tensor
        points: 8
        speed: {default: 30, H100 80GB HBM3: 58}
        evidence:
          tensor_flop_share: {at_least: 0.8}

  - id: mlp_fused
    title: Fuse the bias and the activation
    grader: precision_bf16
    rungs:
      - name: fused
        points: 5
        speed: {default: 30, H100 80GB HBM3: 58}
        evidence:
          tensor_flop_share: {at_least: 0.8}
          launches: {at_most: 2, remedy: Finish each value in the kernel that sums it.}

  - id: mlp_int8
    title: A byte for each weight, and a scale for each row
    grader: precision_int8
    rungs:
      # Widening the weights in a kernel of their own stores nearly twice this limit.
      - name: quantised
        points: 10
        speed: {default: 20, H100 80GB HBM3: 38}
        evidence:
          tensor_flop_share: {at_least: 0.8}
          global_store_bytes:
            at_most: 16 * batch * (hidden + outputs)
            remedy: Widen the weights on their way into shared memory, and never in global memory.

  - id: mlp_streamed
    title: Weights straight into the tensor cores
    grader: precision_bf16
    rungs:
      # Fragments of the weights alone are more than this limit, which leaves room for the samples.
      - name: streamed
        points: 8
        speed: {default: 50, H100 80GB HBM3: 78}
        evidence:
          tensor_flop_share: {at_least: 0.8}
          launches: {at_most: 2, remedy: Finish each value in the kernel that sums it.}
          global_load_width: {at_least: 10, remedy: Fetch all 16 bytes of a run with one load.}
          matrix_load_bytes:
            at_most: inputs * hidden * 3 / 2
            remedy: Pass the words that a lane has loaded to mma, with no ldmatrix or wmma load.
