format: 1
answers:
  - id: sum_of_a_look_back
    answer: 48
    explanation: >-
      5 + 3 + 40. A running total holds everything up to its own tile, so the 31 is part of the 40.
  - id: why_tiles_are_drawn
    answer: b
    explanation: >-
      CUDA promises no order in which blocks start. If the GPU were full of blocks that wait for one
      that has not started, none would ever end.
  - id: trips_of_a_sort
    answer: 9
    explanation: One load counts all four digits, and each of the four sweeps loads and stores once.
  - id: split_of_a_merge
    answer: 3
    explanation: They are 1, 2, 3, 4 and 6, of which 1, 4 and 6 come from a.
  - id: stages_of_radix_4
    answer: 6
    explanation: Each stage makes the transforms four times as long, and 4096 is 4 to the 6th.
