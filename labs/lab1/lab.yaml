id: lab1
title: How fast can this go?
files: [labs/lab1/predict_in_pytorch.py]
exercises:
  - id: count_relu
    title: Count a ReLU
    grader: lab1_relu
    worksheet:
      cases: [{n: 1000}, {n: 100000}, {n: 100000000}]
    rungs:
      - {name: counted, points: 2}
  - id: count_softmax
    title: Count a softmax
    grader: lab1_softmax
    worksheet:
      cases: [{rows: 10, cols: 100}, {rows: 10000, cols: 4000}]
    rungs:
      - {name: counted, points: 2}
  - id: count_gemm
    title: Count a matrix product
    grader: gemm
    worksheet:
      cases: [{M: 20, N: 20, K: 20}, {M: 1, N: 1000000, K: 100}, {M: 2000, N: 2000, K: 2000}]
      flops_within: 0.03  # A sum of K products needs only K - 1 additions.
    rungs:
      - {name: counted, points: 3}
  - id: fuse_chain
    title: Fuse a chain of kernels
    grader: lab1_chain
    rungs:
      - name: fused
        points: 4
        speed: {default: 60, H100 80GB HBM3: 80}
        evidence:
          global_bytes_ratio:
            at_most: 1.05
  - id: one_launch
    title: A thousand launches, or one
    grader: lab1_volume
    rungs:
      # Both times are a few microseconds, so the marks leave much room. The starter is under 1%.
      - name: one_launch
        points: 4
        speed: {default: 20, H100 80GB HBM3: 30}
        evidence:
          launches: {at_most: 1}
          blocks:
            at_least: clips / 16
            remedy: Launch a block for each clip, so that the clips do not wait for each other.
