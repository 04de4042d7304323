format: 1
questions:
  - id: tool_for_a_global_race
    ask: >-
      Two blocks add to one float in global memory with `+=`. Which tool of compute-sanitizer reports
      that?
    choices: [memcheck, racecheck, synccheck, None of them]
  - id: bytes_that_are_cleared
    ask: How many ints does cudaMemset(counts, 0, 64) set to zero?
  - id: first_square_too_large
    ask: What is the smallest positive int n for which n * n overflows an int?
  - id: aligned_rows
    ask: >-
      A matrix of floats from cudaMalloc has 100 rows of 6 columns. How many of its rows start at an
      address that suits a float4?
  - id: cured_by_blocking
    ask: A bug goes away under CUDA_LAUNCH_BLOCKING=1. What should you suspect first?
    choices:
      - A missing __syncthreads()
      - A missing wait between streams
      - An index that overflows
      - A misaligned load
