format: 1
questions:
  - id: barrier_in_a_flip
    ask: >-
      A kernel flips a wide picture in place, with a thread for each pixel, in blocks of 32 x 8.
      Each thread reads its mirror pixel, calls __syncthreads(), and writes its own. Is it correct?
    choices:
      - Yes, because every read comes before the barrier
      - No, the mirror pixel may belong to another block
      - No, two threads write to the same pixel
  - id: what_a_table_replaces
    ask: Which of these can one lookup table of 256 bytes do for a grey picture of bytes?
    choices:
      - Average each pixel with its neighbours
      - Darken the picture towards its corners
      - Apply three tone curves, one after another
  - id: blend_of_four
    ask: >-
      Four neighbouring pixels hold 100 and 200 in the top row, and 20 and 40 below them. A point
      lies a quarter of the way from left to right, and halfway down. What does bilinear
      interpolation give there?
  - id: what_suits_constant
    ask: Which read is constant memory best at?
    choices:
      - All lanes of a warp read the same element
      - The lanes read 32 neighbouring elements
      - Each lane reads from a different bank
  - id: cost_of_two_passes
    ask: >-
      A separable filter has a radius of 4. How many multiply-adds does a pixel cost in the two
      passes together?
  - id: halos_add_up
    ask: >-
      One kernel fuses a 5 x 5 filter and then a 3 x 3 filter. A block writes a tile of 16 x 16, far
      from the border. How many different pixels of the input does it need?
