format: 1
demonstrations:
  - title: Swap x and y
    steps:
      - run: gemm_naive
        ask: >-
          This kernel gives each element of C a thread, and does the same FLOPs as cuBLAS. What
          percentage of cuBLAS's speed will it reach?
        explain: >-
          The lanes of a warp are on 32 different rows. In each step of k they touch 32 sectors of A
          and 1 of B, for only 32 multiply-adds.
      - run: gemm_coalesced
        ask: >-
          Now x picks the column and y picks the row. Each thread does the same work as before, so
          by what factor can the speed change?
        explain: >-
          The lanes now share one element of A, and take 32 neighbours in B. A step makes the same
          two requests, but touches 5 sectors in place of 33.

  - title: Reuse in shared memory
    steps:
      - run: gemm_coalesced
        from: gemm_naive
        ask: >-
          We stopped at this kernel, whose loads are coalesced. How many threads of one block load
          the very same element of A?
        explain: >-
          All 32 threads in a row of the block load it, and all 32 in a column load the same element
          of B. So the threads still load 4 bytes of global memory for each FLOP.
      - run: gemm_shared
        ask: >-
          With tiles of 32 x 32 in shared memory, there are 32 times fewer global loads. How many
          times faster will the kernel be?
        explain: >-
          Far fewer than 32 times. The caches were serving many of those loads already. And each
          multiply-add still needs two floats, which now come from shared memory.

  - title: Reuse in registers
    steps:
      - run: gemm_shared
        from: starter
        ask: >-
          We stopped at this kernel, with tiles in shared memory. Once a thread has read a float
          from a tile, how many times does it use it?
        explain: Only once. A thread has one result, so it reads 2 floats for each multiply-add.
      - run: gemm_blocktile
        from: starter
        ask: >-
          Each thread now computes a column of 16 results. How many floats does it read for 16
          multiply-adds, and where will the bar stop?
        explain: >-
          It reads 17 floats, where it took 32. The element of B waits in a register, and feeds all
          16 sums. Each sum still reads its own element of A.
      - run: gemm/register_tiles
        from: starter
        ask: >-
          The gemm track goes on, with larger matrices. What will a square of 8 x 8 results for each
          thread gain over a column?
        explain: >-
          Now the elements of both A and B are reused, so 16 floats feed 64 multiply-adds. The reads
          grow with the sides of the square, and the work grows with its area.
      - run: gemm/double_buffering
        from: starter
        ask: >-
          We skip three steps, which bring wide loads, more sums and a tile for each warp. Then the
          next tiles are loaded while these are multiplied: how near is cuBLAS now?
        explain: >-
          With two buffers, the wait for memory is hidden behind the arithmetic. The product needs
          the same FLOPs as in the naive kernel. Every step changed only how the data moves.
