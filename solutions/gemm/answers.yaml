format: 1
answers:
  - id: blocks_with_no_spill
    answer: 2
    explanation: >-
      Two blocks leave each thread the limit of 255. Three leave it at most 65,536 / 384, or 170,
      which is too few.
  - id: time_of_the_last_wave
    answer: 5
    explanation: >-
      By whole tiles there are three waves, or 30 microseconds. Shared out evenly, each block has
      2.5 tiles, or 25 microseconds.
  - id: barrier_after_the_wait
    answer: c
    explanation: >-
      A thread waits only for its own copies, but it reads parts of the tile that other threads
      copied.
  - id: place_of_a_chunk
    answer: 3
    explanation: The place is 6 ^ (13 % 8). In binary, 110 ^ 101 is 011.
  - id: what_empty_prevents
    answer: a
    explanation: >-
      The full barrier keeps a consumer from reading too early. Only the empty barrier keeps the
      producer from coming round the ring and writing too early.
  - id: loads_of_a_cluster
    answer: 64
    explanation: >-
      Each loads its own 16 KiB of A and half of Bt's tile, so 2 x (16 + 16). With no multicast it
      would be 96.
