format: 1
demonstrations:
  - title: One kernel, two regimes
    steps:
      - run: count_relu
        ask: >-
          This ReLU runs on a thousand numbers, on a hundred thousand, and on a hundred million. At
          each size, what takes longest: the arithmetic, the memory or the launch?
        explain: >-
          Each number costs 1 FLOP and 8 bytes, so the arithmetic is never the limit. A thousand
          numbers move in less time than a launch takes. A hundred million are 800 MB, and then
          the memory sets the time.

  - title: Intensity picks the roof
    steps:
      - run: count_softmax
        ask: >-
          Softmax has an exponential and a division, where ReLU has one comparison. Is a large
          softmax limited by its arithmetic?
        explain: >-
          No. It needs 5 FLOPs for every 8 bytes at any size, which is far left of the ridge. The
          arithmetic is done while the next numbers are on their way.
      - run: count_gemm
        from: count_relu
        ask: >-
          One kernel multiplies two 20 x 20 matrices, then one row by a wide matrix, then two
          2000 x 2000 matrices. Which regime is each in, and which is furthest below its roof?
        explain: >-
          The small product is less work than a launch, and the single row uses each number of B
          only once. The large product could do 333 FLOPs for each byte, so its roof is compute. But
          this kernel loads two floats for every multiply-add, and lab 4 is about that gap.

  - title: One kernel in place of many
    steps:
      - run: fuse_chain
        from: starter
        ask: >-
          Four elementwise kernels become one, with the same arithmetic. How many bytes move for
          each element before and after, and how near will the one kernel come to a copy?
        explain: >-
          The chain moves 36 bytes for each element, and the fused kernel moves 12. Between the
          steps, the value waits in a register. The copy moves 12 too, so there are no more bytes
          to save.
      - run: one_launch
        from: starter
        ask: >-
          A loop launches a kernel for each of 1000 clips of sound. The baseline is now a single
          launch: what must change to come near it?
        explain: >-
          The loop's counter becomes blockIdx.x. The FLOPs and the bytes stay the same. The cost of
          a launch is paid once and not 1000 times, and the clips run side by side.
