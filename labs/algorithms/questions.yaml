format: 1
questions:
  - id: sum_of_a_look_back
    ask: >-
      A tile looks back. From the nearest on, it finds the own totals 5 and 3, then the running total
      40, and then the running total 31. What is the sum of all tiles before it?
  - id: why_tiles_are_drawn
    ask: Why does a block draw its tile from an atomic counter, and not use blockIdx.x?
    choices:
      - So that its loads are coalesced
      - So that it only waits for blocks that have started
      - So that all tiles are of one size
  - id: trips_of_a_sort
    ask: >-
      A one-sweep sort takes 32-bit keys 8 bits at a time. Counting each load and each store as one,
      how many times does a key cross the memory bus?
  - id: split_of_a_merge
    ask: >-
      Merge a = [1, 4, 6, 9] with b = [2, 3, 7, 8]. How many of the first five outputs come from a?
  - id: stages_of_radix_4
    ask: How many stages does a Fourier transform of 4096 points take in radix 4?
