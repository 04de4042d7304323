id: algorithms
title: Fast algorithms
track: true
exercises:
  - id: look_back
    title: A scan in one pass
    grader: algorithms_scan
    rungs:
      # Two passes load 8 * n bytes. The room above 4 * n is for the polling.
      - name: chained
        points: 6
        evidence:
          global_load_bytes:
            at_most: 7 * n
            remedy: Load each element once, and get the sum before the tile from the other blocks.
          global_store_bytes: {at_most: 5 * n}
          blocks: {at_least: 2, remedy: Give each tile a block of its own.}
      - name: look_back
        points: 8
        speed: {default: 45, H100 80GB HBM3: 65}
        speed_only: true

  - id: select
    title: Compaction in one pass
    grader: algorithms_select
    rungs:
      - name: one_pass
        points: 8
        speed: {default: 40, H100 80GB HBM3: 60}
        evidence:
          global_load_bytes:
            at_most: 7 * n
            remedy: Load each element once, and keep it until its place is known.
          global_store_bytes:
            at_most: 3.5 * n
            remedy: Store only the elements that are kept, and each of them once.
          blocks: {at_least: 2, remedy: Give each tile a block of its own.}

  - id: one_sweep
    title: A radix sort with one launch for each byte
    grader: algorithms_sort
    rungs:
      # One count and four sweeps make 4.5, plus the statuses. A count for each pass makes 6.
      - name: one_sweep
        points: 10
        evidence:
          global_bytes_ratio:
            at_most: 5.9
            remedy: Count all four digits in one launch, and load the keys once in each sweep.
          blocks: {at_least: 2, remedy: Give each tile a block of its own.}
      - name: staged
        points: 10
        speed: {default: 4, H100 80GB HBM3: 7}
        evidence:
          global_store_sector_ratio:
            at_most: 2.6
            remedy: >-
              Sort the tile in shared memory first, so that neighbouring lanes store neighbours.

  - id: merge_path
    title: "Merge path: share out the output"
    grader: algorithms_merge
    rungs:
      - {name: correct, points: 0}
      # A search for each element counts 7.5, and one for each four 4.9.
      - name: partitioned
        points: 5
        evidence:
          global_bytes_ratio:
            at_most: 5.8
            remedy: Search once for several outputs, and merge from there.
          active_lanes: {at_least: 8, remedy: Give every thread a part of the output.}
      - name: staged
        points: 7
        speed: {default: 35, H100 80GB HBM3: 60}
        evidence:
          global_bytes_ratio:
            at_most: 1.6
            remedy: Load the tile's inputs into shared memory once, and search and merge there.
          global_store_sector_ratio: {at_most: 1.4}

  - id: segments
    title: Sums of uneven segments
    grader: algorithms_segments
    rungs:
      - {name: correct, points: 0}
      - name: balanced
        points: 8
        speed: {default: 25, H100 80GB HBM3: 45}
        evidence:
          global_load_requests:
            at_most: n / 5
            remedy: Share out the values, not the segments, so that every lane of a load has one.
          global_load_sector_ratio: {at_most: 2}
          global_atomics:
            at_most: n / 2
            remedy: Add up a segment's values within the tile before any atomic.

  - id: hash_table
    title: A hash table
    grader: algorithms_join
    rungs:
      # Comparing each query with every key takes over 4000 instructions for each.
      - name: probed
        points: 5
        evidence:
          thread_instructions:
            at_most: 1500 * (n + m)
            remedy: Start each search at the key's home, and stop at the first empty slot.
      - name: mixed
        points: 3
        speed: {default: 2, H100 80GB HBM3: 4}
        evidence:
          global_atomics:
            at_most: 4 * n
            remedy: Let all of a key's bits decide its home.
          global_load_sectors:
            at_most: 6 * (n + m)
            remedy: Let all of a key's bits decide its home.

  - id: frontier
    title: Breadth-first search
    grader: algorithms_search
    rungs:
      - {name: correct, points: 0}
      # Looking at every vertex takes vertices / 8 sectors at each level. A thread for each vertex
      # that only reads the frontier's size takes a quarter of that.
      - name: listed
        points: 8
        speed: {default: 60, H100 80GB HBM3: 70}
        evidence:
          global_load_sectors:
            at_most: levels * vertices / 16 + 2.5 * edges
            remedy: >-
              Visit only the vertices that the last level listed, and launch no more threads than
              there are vertices.
          active_lanes: {at_least: 2, remedy: Share the frontier between many threads.}

  - id: fft
    title: The fast Fourier transform
    grader: algorithms_fft
    rungs:
      - {name: correct, points: 0}
      - name: shared
        points: 5
        evidence:
          global_store_bytes:
            at_most: 1.6 * 8 * 1024 * batch
            remedy: Keep the points in shared memory between the stages.
          flops:
            at_most: 400 * 1024 * batch
            remedy: >-
              Work in stages. A sum over all points for each output is a hundred times the work.
      # Radix 2 stores each point 9 to 11 times, and radix 4 stores it 4 to 6 times.
      - name: radix_4
        points: 7
        speed: {default: 50, H100 80GB HBM3: 75}
        evidence:
          shared_store_bytes:
            at_most: 7.5 * 8 * 1024 * batch
            remedy: Let each thread take four points or more through two stages in its registers.

  - id: stencil_3d
    title: A stencil in three dimensions
    grader: algorithms_heat
    rungs:
      - {name: correct, points: 0}
      # The starter loads 7 floats for each cell. Marching through 4 planes loads 5.5.
      - name: marching
        points: 4
        evidence:
          global_load_bytes:
            at_most: 4 * 6.1 * planes * rows * cols
            remedy: Take several planes in each thread, and keep the last two in registers.
      - name: reused
        points: 4
        speed: {default: 45, H100 80GB HBM3: 60}
        evidence:
          global_load_bytes:
            at_most: 4 * 4.3 * planes * rows * cols
            remedy: Take four cells of a row in each thread, or share the plane in shared memory.
