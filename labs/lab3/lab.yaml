id: lab3
title: The memory hierarchy
exercises:
  - id: strided_copy
    title: Coalesce a copy
    grader: lab3_copy
    rungs:
      - {name: correct, points: 0}
      - name: coalesced
        points: 4
        speed: {default: 55, H100 80GB HBM3: 70}
        evidence:
          global_load_sector_ratio: {at_most: 1.1}
          global_store_sector_ratio: {at_most: 1.1}
          copied_bytes:
            at_most: 0
            remedy: Copy with a kernel of your own.

  - id: wide_loads
    title: Load four floats at once
    grader: lab3_relu
    rungs:
      - {name: correct, points: 0}
      - name: wide
        points: 4
        speed: {default: 65, H100 80GB HBM3: 85}
        evidence:
          global_load_width: {at_least: 14}
          global_store_width: {at_least: 14}
          global_load_sector_ratio: {at_most: 1.1}
          global_store_sector_ratio: {at_most: 1.1}

  - id: struct_of_arrays
    title: From an array of structs to a struct of arrays
    grader: lab3_momentum
    rungs:
      - {name: correct, points: 0}
      # Loading whole structs can be coalesced too, but moves three times the bytes.
      - name: coalesced
        points: 4
        speed: {default: 55, H100 80GB HBM3: 70}
        evidence:
          global_load_sector_ratio: {at_most: 1.1}
          global_bytes_ratio: {at_most: 1.1}

  - id: transpose
    title: Transpose a matrix
    grader: transpose
    rungs:
      - {name: naive, points: 0}
      # A naive kernel with tall blocks is as fast as this rung, but needs twice the fewest sectors.
      - name: coalesced
        points: 4
        speed: {default: 20, H100 80GB HBM3: 45}
        evidence:
          global_load_sector_ratio: {at_most: 1.1}
          global_store_sector_ratio: {at_most: 1.1}
          # A lane that works alone wastes no sector that it could have saved.
          active_lanes: {at_least: 12, remedy: Launch a kernel whose blocks have whole warps.}
      - name: conflict_free
        points: 6
        speed: {default: 40, H100 80GB HBM3: 80}
        evidence:
          shared_load_wavefront_ratio: {at_most: 1.1}
          shared_store_wavefront_ratio: {at_most: 1.1}

  - id: bank_conflicts
    title: Bank conflicts, with no room to pad
    grader: lab3_running_totals
    rungs:
      - {name: correct, points: 0}
      - name: conflict_free
        points: 5
        speed: {default: 45, H100 80GB HBM3: 70}
        evidence:
          shared_load_wavefront_ratio: {at_most: 1.1}
          shared_store_wavefront_ratio: {at_most: 1.1}
          global_load_sector_ratio: {at_most: 1.1}
          global_store_sector_ratio: {at_most: 1.1}

  - id: stencil
    title: A stencil with a halo
    grader: lab3_stencil
    rungs:
      - {name: correct, points: 0}
      # No tile counts 5, and a tile of T outputs 1 + 4 / T.
      - name: tiled
        points: 8
        speed: {default: 45, H100 80GB HBM3: 75}
        evidence:
          global_bytes_ratio: {at_most: 1.3}

  - id: row_sums
    title: Add up rows with shuffles
    grader: lab3_row_sums
    rungs:
      - {name: correct, points: 0}
      - name: shuffled
        points: 5
        speed: {default: 55, H100 80GB HBM3: 75}
        evidence:
          global_load_sector_ratio: {at_most: 1.1}
          shuffles:
            at_least: 1
            remedy: Combine the lanes' sums with __shfl_xor_sync.

  # A grid sized for the GPU is mostly idle on the round case, so no limit here is a tight count.
  - id: reduce
    title: Take a sum to the roof
    grader: lab3_reduce
    rungs:
      - {name: naive, points: 0}
      # The starter's tree has 22 to 24 lanes at work and 0.36 wavefronts a float, in blocks of 64
      # to 1024. A folded tree has 25 to 30, and 0.2 or fewer.
      - name: whole_warps
        points: 3
        speed: {default: 8, H100 80GB HBM3: 12}
        evidence:
          active_lanes: {at_least: 24.5}
          shared_load_wavefront_ratio: {at_most: 1.1}
          shared_load_wavefronts:
            at_most: 0.3 * n
            remedy: Fold the upper half of the sums onto the lower half.
          global_atomics:
            at_most: n / 2
            remedy: Add up the block's values first, and let one thread add the result.
      - name: shuffled
        points: 3
        speed: {default: 12, H100 80GB HBM3: 18}
        evidence:
          shuffles:
            at_least: 1
            remedy: Add up each warp's 32 values with __shfl_xor_sync.
      - name: roof
        points: 6
        speed: {default: 70, H100 80GB HBM3: 90}
        evidence:
          global_load_width: {at_least: 14}
          global_load_sector_ratio: {at_most: 1.1}

  - id: softmax
    title: A softmax that reads once
    grader: lab3_softmax
    rungs:
      - {name: correct, points: 0}
      - name: coalesced
        points: 4
        speed: {default: 25, H100 80GB HBM3: 35}
        evidence:
          global_load_sector_ratio: {at_most: 1.1}
          global_store_sector_ratio: {at_most: 1.1}
      # Three loads of each element count 2, and two count 1.5.
      - name: read_once
        points: 6
        speed: {default: 55, H100 80GB HBM3: 75}
        evidence:
          global_bytes_ratio: {at_most: 1.1}
          local_bytes:
            at_most: 0
            remedy: Give the loops over your array fixed bounds, and unroll them.

  - id: occupancy
    title: Fill the SMs
    grader: lab3_lookup
    rungs:
      - {name: correct, points: 0}
      - name: occupied
        points: 4
        speed: {default: 45, H100 80GB HBM3: 70}
        evidence:
          occupancy:
            at_least: 0.75
            remedy: Let more warps share each copy of the table.

  - id: spills
    title: Keep it in registers
    grader: lab3_background
    rungs:
      - {name: correct, points: 0}
      - name: fixed_indices
        points: 3
        evidence:
          local_bytes:
            at_most: 0
            remedy: Run each loop over `values` to max_frames, with the guard inside.
          global_bytes_ratio: {at_most: 1.1}
      - name: no_spills
        points: 3
        speed: {default: 55, H100 80GB HBM3: 75}
        evidence:
          spill_bytes: {at_most: 0}
