id: patterns
title: Parallel patterns
track: true
# One thread alone is coalesced too, so several rungs also ask for the width of a full warp's load.
exercises:
  - id: map
    title: "Map: one kernel for any function"
    grader: patterns_map
    rungs:
      - name: fused
        points: 4
        speed: {default: 60, H100 80GB HBM3: 80}
        evidence:
          global_bytes_ratio: {at_most: 1.1}
          global_load_width: {at_least: 14}
          global_store_width: {at_least: 14}

  - id: reduce
    title: "Reduce: when order matters"
    grader: patterns_hash
    rungs:
      - name: ordered
        points: 6
        speed: {default: 35, H100 80GB HBM3: 50}
        evidence:
          global_load_sector_ratio: {at_most: 1.2}
          global_load_width:
            at_least: 2
            remedy: Let all 32 lanes of a warp load, side by side.

  - id: argmax
    title: "Argmax: where is the largest?"
    grader: patterns_argmax
    rungs:
      - name: packed
        points: 6
        speed: {default: 40, H100 80GB HBM3: 55}
        evidence:
          global_load_sector_ratio: {at_most: 1.2}
          global_load_width:
            at_least: 2
            remedy: Let all 32 lanes of a warp load, side by side.
          global_bytes_ratio: {at_most: 1.5}
          global_atomics:
            at_most: n / 2
            remedy: Find the block's best key first, and let one thread send it.

  - id: block_scan
    title: Scan within a block
    grader: patterns_block_scan
    rungs:
      # Doubling in shared memory takes ten barriers or more. This allows four to 1024 threads.
      - name: shuffled
        points: 6
        speed: {default: 45, H100 80GB HBM3: 70}
        evidence:
          shuffles:
            at_least: 1
            remedy: Scan within each warp with __shfl_up_sync.
          barriers:
            at_most: n / 8
            remedy: Only the warps' totals need to pass through shared memory.

  - id: scan
    title: Scan over any number of blocks
    grader: patterns_scan
    rungs:
      # Four trips store each element twice. Three count 1.5 times the problem's bytes, or up to 2
      # as each thread also loads its tile's offset.
      - name: three_trips
        points: 8
        speed: {default: 30, H100 80GB HBM3: 45}
        evidence:
          global_store_bytes:
            at_most: 1.25 * 4 * n
            remedy: Only add up the tiles in the first launch, and store `out` in the last.
          global_bytes_ratio:
            at_most: 2.2
            remedy: Load each element once to add up its tile, and once to scan it.
          global_load_width:
            at_least: 2
            remedy: Let all 32 lanes of a warp load, side by side.

  - id: gather
    title: "Gather: read from anywhere"
    grader: patterns_gather
    rungs:
      - name: coalesced
        points: 4
        speed: {default: 35, H100 80GB HBM3: 45}
        evidence:
          global_load_sector_ratio: {at_most: 1.2}
          global_store_sector_ratio: {at_most: 1.1}
          global_store_width:
            at_least: 2
            remedy: Let the 32 lanes of a warp share a row.

  - id: scatter
    title: "Scatter: write to anywhere"
    grader: patterns_scatter
    rungs:
      # An atomic for each run within a warp counts about 0.19 * n.
      - name: aggregated
        points: 6
        speed: {default: 15, H100 80GB HBM3: 25}
        evidence:
          global_atomics:
            at_most: n / 2
            remedy: Add up each run within the warp, and let its last lane send the atomic.
          global_load_width:
            at_least: 2
            remedy: Let all 32 lanes of a warp load, side by side.

  - id: histogram
    title: "Histogram: count in private"
    grader: patterns_histogram
    rungs:
      - {name: correct, points: 0}
      # The limit on atomics leaves room for a grid sized for the GPU, most of which is idle here.
      - name: private
        points: 6
        speed: {default: 10, H100 80GB HBM3: 20}
        evidence:
          global_atomics:
            at_most: n / 2
            remedy: >-
              Count in shared memory, and add each bin to global memory once for the block. Launch
              no more blocks than the pixels need.
          global_load_width:
            at_least: 3.5
            remedy: Load many pixels at once, as a uint4, and take them apart in registers.

  - id: compact
    title: Stream compaction
    grader: patterns_compact
    rungs:
      # Two loads and a store count 1.5, and clearing `out` in a kernel first adds 0.25.
      - name: balloted
        points: 8
        speed: {default: 20, H100 80GB HBM3: 30}
        evidence:
          global_bytes_ratio:
            at_most: 1.9
            remedy: Keep the flags and the places in registers.
          global_load_width:
            at_least: 2
            remedy: Let all 32 lanes of a warp load, side by side.

  - id: radix_sort
    title: "Radix sort: histogram, scan, scatter"
    grader: patterns_sort
    rungs:
      # A pass counts a little over 1.5: 12 for digits of four bits, 24 for two, 48 for one.
      - name: digits
        points: 10
        speed: {default: 0.6, H100 80GB HBM3: 1}
        evidence:
          global_bytes_ratio:
            at_most: 18
            remedy: Sort by four bits or more in each pass.
          global_load_width:
            at_least: 2
            remedy: Let all 32 lanes of a warp load, side by side.

  - id: dot
    title: "Dot product: store narrow, add wide"
    grader: patterns_dot
    rungs:
      - name: mixed
        points: 4
        speed: {default: 60, H100 80GB HBM3: 80}
        evidence:
          global_load_width:
            at_least: 14
            remedy: Copy a whole aligned group of eight halves into a variable at once.
          global_bytes_ratio: {at_most: 1.2}

  - id: matvec
    title: "Matrix times vector: split the long side"
    grader: patterns_matvec
    rungs:
      - {name: correct, points: 0}
      - name: split
        points: 4
        speed: {default: 45, H100 80GB HBM3: 60}
        evidence:
          blocks:
            at_least: 2 * rows
            remedy: Give each block only a slice of a row.
          global_load_sector_ratio: {at_most: 1.2}

  - id: spmv
    title: A sparse matrix times a vector
    grader: patterns_spmv
    rungs:
      - name: teams
        points: 6
        speed: {default: 25, H100 80GB HBM3: 35}
        evidence:
          global_load_sector_ratio: {at_most: 3}
          global_load_width:
            at_least: 1
            remedy: Keep more lanes at work, with several rows in each warp.

  - id: layer_norm
    title: "Layer norm: a shortcut that cancels"
    grader: patterns_layer_norm
    rungs:
      # Each element loads itself, a gain and a bias: 12 bytes. Loading itself twice makes 16.
      - name: stable
        points: 6
        speed: {default: 45, H100 80GB HBM3: 65}
        evidence:
          global_load_bytes:
            at_most: 13 * rows * cols
            remedy: Load the row once, and keep it in registers.
          global_load_sector_ratio: {at_most: 1.1}
          local_bytes:
            at_most: 0
            remedy: Give the loops over your array fixed bounds, and unroll them.

  - id: online_softmax
    title: Online softmax
    grader: patterns_softmax
    rungs:
      - {name: correct, points: 0}
      # Two loads and a store count 1.5, and three loads count 2.
      - name: online
        points: 6
        speed: {default: 35, H100 80GB HBM3: 53}
        evidence:
          global_bytes_ratio:
            at_most: 1.6
            remedy: Find the maximum and the sum in the same loop.
          global_load_sector_ratio: {at_most: 1.1}

  - id: attention
    title: Fused attention
    grader: patterns_attention
    rungs:
      # Storing the scores of the round case is four times its output. With no tiles, a query loads
      # 2 bytes for each FLOP, and with tiles shared by 8 queries, 0.25.
      - name: fused
        points: 12
        speed: {default: 100, H100 80GB HBM3: 100}
        evidence:
          global_store_bytes:
            at_most: 3 * 4 * 32 * heads * n
            remedy: Use each score as soon as you have it, and store only the output.
          global_load_bytes_per_flop: {at_most: 0.6}

  - id: wide_transpose
    title: A transpose as fast as a copy
    grader: patterns_transpose
    rungs:
      - name: wide
        points: 6
        speed: {default: 60, H100 80GB HBM3: 88}
        evidence:
          global_load_width: {at_least: 14}
          global_store_width: {at_least: 14}
          global_load_sector_ratio: {at_most: 1.1}
          global_store_sector_ratio: {at_most: 1.1}
          shared_load_wavefront_ratio: {at_most: 1.1}
          shared_store_wavefront_ratio: {at_most: 1.1}

  - id: warp_softmax
    title: A softmax as fast as a copy
    grader: patterns_short_softmax
    rungs:
      - name: wide
        points: 6
        speed: {default: 65, H100 80GB HBM3: 93}
        evidence:
          global_bytes_ratio: {at_most: 1.1}
          global_load_width: {at_least: 14}
          global_store_width: {at_least: 14}
          global_load_sector_ratio: {at_most: 1.1}
          local_bytes:
            at_most: 0
            remedy: Give the loops over your array fixed bounds, and unroll them.
