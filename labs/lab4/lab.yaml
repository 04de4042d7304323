id: lab4
title: The GEMM worklog
ladder:
  - {exercise: gemm_naive, lecture: 1.3}
  - {exercise: gemm_coalesced, lecture: 8.5}
  - {exercise: gemm_shared, lecture: 12.8}
  - {exercise: gemm_blocktile, lecture: 36.5}
exercises:
  - id: gemm_naive
    title: One thread for each element
    grader: gemm
    rungs:
      - {name: naive, points: 5}

  - id: gemm_coalesced
    title: Lay each warp along a row
    grader: gemm
    rungs:
      # Warps along a row of C count 1 in blocks 32 wide, 1.33 in 16 and 2.5 in 8. Warps down a
      # column count 4.5 or more.
      - name: coalesced
        points: 5
        speed: {default: 4, H100 80GB HBM3: 8}
        evidence:
          global_load_sector_ratio: {at_most: 3}
          active_lanes: {at_least: 12, remedy: Launch a kernel whose blocks have whole warps.}

  - id: gemm_shared
    title: Share tiles within a block
    grader: gemm
    rungs:
      # Square tiles of side T load 4 / T bytes per FLOP, and no tiles load 4. Warps down a column
      # of C load no more bytes, but take 4.5 times the wavefronts in tiles of 16, and 16.5 in 32.
      - name: shared
        points: 10
        speed: {default: 6, H100 80GB HBM3: 14}
        evidence:
          global_load_bytes_per_flop: {at_most: 0.6}
          global_load_sector_ratio: {at_most: 3}
          shared_load_wavefront_ratio: {at_most: 4}

  - id: gemm_blocktile
    title: A column of results for each thread
    grader: gemm
    rungs:
      # A thread with R results reads 2 + 2 / R bytes of shared memory per FLOP.
      - name: blocktile
        points: 10
        speed: {default: 15, H100 80GB HBM3: 25}
        evidence:
          global_load_bytes_per_flop: {at_most: 0.6}
          load_bytes_per_flop: {at_most: 3.5}
          global_load_sector_ratio: {at_most: 3}
          shared_load_wavefront_ratio: {at_most: 4}
