format: 1
demonstrations:
  - title: A thread for each element
    steps:
      - run: vector_add
        from: starter
        ask: >-
          We add two vectors of 33 million floats, and write no loop. What must each thread work
          out, and how near will so plain a kernel come to a copy?
        explain: >-
          The grid takes the place of the loop: each thread finds its own index, and the guard
          stops any that are left over. One addition needs 12 bytes, so memory is the limit, as it
          is for a copy.

  - title: Choose each thread's share
    steps:
      - run: grey.one_each
        from: starter
        ask: >-
          Each thread turns one pixel grey, so it loads three bytes and stores one. Will it come as
          near to a copy as the vector addition did?
        explain: >-
          Each load fetches one byte for a thread, where the vector addition fetched four. A thread
          asks for very little and then waits, so the memory is not kept busy.
      - run: grey
        ask: >-
          Now each thread takes four pixels, so there are a quarter as many threads. Is that slower,
          the same or faster?
        explain: >-
          The same bytes move in a quarter of the requests, because each load and store carries
          four bytes for a thread. One thread for each element is a choice, and not a rule.

  - title: Threads that work together
    steps:
      - run: reduce_sum.correct
        from: starter
        ask: >-
          To add up 67 million floats, each thread adds its own to the total with atomicAdd. The
          answer is right, but what percentage of a copy's speed will it reach?
        explain: >-
          All the additions go to one address, so they happen one after another. More threads only
          make the queue longer.
      - run: reduce_sum
        ask: >-
          Now each block of 256 threads first adds its floats in shared memory, with eight barriers.
          Do the barriers cost more than they save?
        explain: >-
          There is one atomic addition for every 256 floats, and the blocks run their trees side by
          side. But most lanes of a tree are idle, and a block loads nothing while it adds. Lab 3
          starts from here.
