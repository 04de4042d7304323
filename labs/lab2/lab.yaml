id: lab2
title: The programming model
files: [graders/photos/README.md]
# A right answer is not enough in the puzzles. Their evidence rules out the two ways of getting one
# without indexing: a single thread that loops over everything, and every thread doing so.
# Where it is natural to store a value and then adjust it, the limit allows two stores.
exercises:
  - id: first_kernel
    title: Your first kernel
    grader: puzzle_twice
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: n, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 4 * n
            remedy: A thread should write only its own output, once.

  - id: first_launch
    title: Launch it yourself
    grader: puzzle_reverse
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: n, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 4 * n
            remedy: A thread should write only its own output, once.

  - id: guard
    title: More threads than work
    grader: puzzle_guard
    rungs:
      - name: guarded
        points: 1
        evidence:
          threads:
            at_least: 256
            remedy: Keep the block of 256, and guard the kernel instead.
          global_store_bytes:
            at_most: 4 * n
            remedy: A thread should write only its own output, once.

  - id: many_blocks
    title: Many blocks
    grader: puzzle_roll_call
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: blocks * threads_per_block, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 8 * blocks * threads_per_block
            remedy: A thread should write only its own output, once.

  - id: vector_add
    title: Add two vectors
    grader: vector_add
    rungs:
      - {name: correct, points: 5}

  - id: differences
    title: Read a neighbour
    grader: puzzle_differences
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: n, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 2 * 4 * n
            remedy: A thread should write only its own output.

  - id: grid_stride
    title: More work than threads
    grader: puzzle_square
    rungs:
      - name: looped
        points: 1
        evidence:
          threads:
            at_least: 32
            at_most: 1024
            remedy: Keep the launch at 4 blocks of 256, and loop in the kernel.
          launches: {at_most: 1, remedy: Loop in the kernel and not in solve.}
          global_store_bytes:
            at_most: 4 * n
            remedy: Threads overlap, so jump by the size of the whole grid.
      - name: side_by_side
        points: 1
        evidence:
          global_load_sector_ratio:
            at_most: 1.1
            remedy: Start at the global index, and jump by the size of the whole grid.
          active_lanes: {at_least: 16, remedy: Let all the threads share the work.}

  - id: times_table
    title: Rows and columns
    grader: puzzle_times_table
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: rows * cols, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 4 * rows * cols
            remedy: A thread should write only its own output, once.

  - id: triangle
    title: A grid in two dimensions
    grader: puzzle_triangle
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: rows * cols, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 2 * 4 * rows * cols
            remedy: A thread should write only its own output.

  - id: broadcast
    title: Broadcast
    grader: puzzle_broadcast
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: rows * cols, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 2 * 4 * rows * cols
            remedy: A thread should write only its own output.

  - id: checkerboard
    title: From an index back to a place
    grader: puzzle_checkerboard
    rungs:
      - name: flat
        points: 1
        evidence:
          threads:
            at_least: rows * cols
            at_most: rows * cols + 1024
            remedy: Keep the flat launch, with a thread for each element.
          global_store_bytes:
            at_most: 2 * 4 * rows * cols
            remedy: A thread should write only its own output.

  - id: swap_axes
    title: Three dimensions
    grader: puzzle_swap_axes
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: layers * rows * cols, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 4 * layers * rows * cols
            remedy: A thread should write only its own output, once.

  - id: column_sums
    title: A loop inside a thread
    grader: puzzle_column_sums
    rungs:
      - name: one_each
        points: 1
        evidence:
          threads: {at_least: cols, remedy: Launch a thread for each output.}
          global_store_bytes:
            at_most: 4 * cols
            remedy: Keep the total in a local variable, and store it once.
          global_atomics: {at_most: 0, remedy: Give each sum to a single thread.}

  - id: round_trip
    title: The anatomy of a launch
    grader: round_trip
    rungs:
      - name: on_the_device
        points: 5
        evidence:
          copied_bytes:
            at_least: 3 * 4 * n
            at_most: 3 * 4 * n
            remedy: Copy a and b to the device and c back, and nothing else.
          flops: {at_least: n, remedy: Let the kernel do the adding.}
          unfreed_bytes: {at_most: 0, remedy: Give each array back with cudaFree.}

  - id: grey
    title: A photo in grey
    grader: grey
    rungs:
      - name: one_each
        points: 5
        evidence:
          threads: {at_least: height * width / 16, remedy: Launch a thread for each pixel.}
          global_store_bytes:
            at_most: height * width
            remedy: A thread should write only its own pixel, once.
      - name: four_each
        points: 2
        speed: {default: 35, H100 80GB HBM3: 65}
        evidence:
          global_load_width: {at_least: 4, remedy: Load four bytes at once as a uchar4.}
          global_store_width: {at_least: 4, remedy: Store four grey pixels at once as a uchar4.}

  - id: divergence
    title: Keep a warp together
    grader: divergence
    rungs:
      - {name: correct, points: 0}
      # Computing both sides for every element keeps all lanes busy too, but doubles the FLOPs.
      - name: together
        points: 5
        speed: {default: 8, H100 80GB HBM3: 13}
        evidence:
          divergent_branch_share: {at_most: 0.01}
          active_lanes: {at_least: 28}
          flops: {at_most: 128 * 5.5 * n, remedy: Compute only the side that each element needs.}

  - id: barrier
    title: Wait for the others
    grader: puzzle_rotate
    rungs:
      - name: in_step
        points: 1
        evidence:
          active_lanes: {at_least: 12, remedy: Let all the threads share the work.}
          skipped_barriers:
            at_most: 0
            remedy: Move __syncthreads() out of the if, and let no thread return before it.

  - id: shared_memory
    title: Share what you load
    grader: puzzle_heats
    rungs:
      - {name: correct, points: 0}
      # A thread may load its own time again, which makes 1.5.
      - name: shared
        points: 2
        evidence:
          global_bytes_ratio:
            at_most: 2
            remedy: Read the other runners' times from shared memory.

  - id: count_positive
    title: One counter for all
    grader: puzzle_count
    rungs:
      - name: atomic
        points: 1
        evidence:
          active_lanes: {at_least: 12, remedy: Let all the threads share the work.}

  - id: reduce_sum
    title: Add up a vector
    grader: reduce_sum
    rungs:
      - {name: correct, points: 3}
      - name: tree
        points: 7
        evidence:
          global_atomics: {at_most: n / 32, remedy: Add up within each block first.}
          active_lanes:
            at_least: 12
            remedy: Add many pairs at once in each round, and do not leave the adding to one thread.
