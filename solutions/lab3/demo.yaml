format: 1
demonstrations:
  - title: What one warp touches
    steps:
      - run: transpose.naive
        ask: >-
          A transpose moves the same bytes as a copy, and computes nothing. What percentage of a
          copy's speed will this one reach?
        explain: >-
          A warp loads along a row, and touches 4 sectors. It stores down a column, and touches 32
          sectors for as many floats.
      - run: transpose.coalesced
        ask: >-
          Now every float takes a detour through a tile in shared memory, and waits at a barrier.
          Will the extra work make it slower or faster?
        explain: >-
          Loads and stores both go along rows now, with 4 sectors for each request. But a column of
          the tile lies in one bank. That is a 32-way bank conflict: reading it takes 32 passes
          (wavefronts), not 1.
      - run: transpose
        ask: Each row of the tile gets one more float, which is never used. What can that change?
        explain: >-
          Each row now starts one bank further along than the row above. A column lies in 32
          different banks, and is read in one pass.

  - title: Keep loads in flight
    steps:
      - run: reduce.whole_warps
        from: starter
        ask: >-
          This is lab 2's tree, folded so that its busy threads are neighbours. Its loads are
          coalesced and it has no bank conflicts, so will it match a copy?
        explain: >-
          Idle warps now drop out whole. But each thread loads one float, and then waits at nine
          barriers with no load in flight.
      - run: reduce.shuffled
        ask: Shuffles take the place of eight of the nine barriers. How much will that gain?
        explain: >-
          The tree is cheaper, but each thread still loads only one float. There is also still an
          atomic addition for every 512 floats. Fewer barriers change neither of those.
      - run: reduce
        ask: >-
          The tree stays as it is, but each thread first adds up 64 floats by itself. With 64 times
          fewer threads, is the sum slower or faster?
        explain: >-
          Each thread can now have four loads of 16 bytes in flight. The tree and the atomic
          addition run 64 times less often, so the kernel spends its time on loading.

  - title: Occupancy has a price
    steps:
      - run: spills.fixed_indices
        ask: >-
          Each thread holds 48 values, and the kernel asks for 2048 threads on an SM. Every load is
          coalesced, so will it match a copy?
        explain: >-
          2048 threads share 65,536 registers, so each gets 32. The values that do not fit spill to
          local memory. They are stored and loaded again, which a copy never has to do.
      - run: spills
        ask: >-
          One number changes, and fewer warps will fit on an SM. Does the bar go up or down?
        explain: >-
          A thread may now use 128 registers, so nothing spills. There are fewer threads, but each
          has 48 loads in flight. Occupancy is only one way to keep the memory busy.
