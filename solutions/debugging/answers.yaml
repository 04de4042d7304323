format: 1
answers:
  - id: tool_for_a_global_race
    answer: d
    explanation: >-
      racecheck watches shared memory only. The address is legal, so memcheck is content, and no
      barrier is involved.
  - id: bytes_that_are_cleared
    answer: 16
    explanation: The size is in bytes, and an int has four.
  - id: first_square_too_large
    answer: 46341
    explanation: >-
      An int ends at 2,147,483,647, whose square root is 46,340.95. A square matrix of that side
      already needs a 64-bit index.
  - id: aligned_rows
    answer: 50
    explanation: A row is 24 bytes, so every second row starts at a multiple of 16.
  - id: cured_by_blocking
    answer: b
    explanation: >-
      The setting makes each launch wait for its kernel, which orders all streams. It changes nothing
      inside a kernel.
