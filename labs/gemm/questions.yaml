format: 1
questions:
  - id: blocks_with_no_spill
    ask: >-
      A kernel needs 200 registers for each thread, and its blocks have 128 threads. An SM has
      65,536 registers. What is the most blocks that __launch_bounds__ can ask for with no spill?
  - id: time_of_the_last_wave
    ask: >-
      A GPU holds 100 blocks at once. A product has 250 tiles, and a block takes 10 microseconds for
      one. How many microseconds does stream-K save, if joining the parts costs nothing?
  - id: barrier_after_the_wait
    ask: >-
      A thread has called __pipeline_wait_prior, and its copies for a stage have ended. Why must it
      still pass a barrier before it multiplies that stage?
    choices:
      - Its own copies are still in registers
      - The barrier closes the group of copies
      - Other threads' copies may not have ended
      - The stage would have bank conflicts
  - id: place_of_a_chunk
    ask: >-
      A swizzled tile has rows of 8 chunks, and repeats its pattern every 8 rows, as in mma_sync. In
      which place does row 13 keep chunk 6? Everything counts from 0.
  - id: what_empty_prevents
    ask: >-
      A producer warp fills a ring of stages for its consumers. What can go wrong if it never waits
      at the empty barriers?
    choices:
      - It overwrites a stage that is still being read
      - It loads the same tile into every stage
      - Nothing, but the tensor cores wait longer for tiles
  - id: loads_of_a_cluster
    ask: >-
      In one step, a block needs a tile of A of 16 KiB and a tile of Bt of 32 KiB. The two blocks of
      a cluster have different tiles of A, and share that of Bt by multicast. How many KiB do they
      load from global memory in a step, together?
