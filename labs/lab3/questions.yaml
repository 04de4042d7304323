format: 1
questions:
  - id: sectors_of_a_stride
    ask: >-
      Lane i of a warp loads the float in[2 * i], and `in` starts at the edge of a sector. How many
      32-byte sectors does the request touch?
  - id: what_wide_loads_change
    ask: A coalesced kernel changes from float to float4 loads. What falls to a quarter?
    choices: [The sectors that it moves, The requests that it makes, Both, Neither]
  - id: bytes_of_one_field
    ask: >-
      A kernel reads one float from each of 1000 structs. Each struct is 8 floats and fills one
      sector. How many bytes come from memory?
  - id: turns_of_a_stride
    ask: Lane i of a warp reads tile[12 * i], a float in shared memory. How many wavefronts (passes) does it take?
  - id: same_word
    ask: All 32 lanes of a warp read tile[5] from shared memory. How many wavefronts (passes) does it take?
  - id: loads_of_a_halo
    ask: >-
      A block computes a 16 x 16 square of outputs, and each needs the inputs up to 2 away in every
      direction, corners included. How many inputs does its tile hold, with the halo?
  - id: what_limits_a_sum
    ask: >-
      A sum has one float for each thread, coalesced loads and a tree of shuffles, and is far below
      the roof. What helps most?
    choices:
      - Padding its shared memory
      - Doing the additions in half precision
      - Having each thread add up many floats before the tree
      - Launching more blocks
  - id: occupancy_by_registers
    ask: >-
      An SM has 65,536 registers and places for 64 warps. A kernel has blocks of 256 threads, 64
      registers a thread and no shared memory. What is its occupancy, in percent?
  - id: where_an_array_lives
    ask: >-
      A thread declares `float counts[64]` and picks an element by a value that it has just loaded.
      Where does the array live?
    choices: [In registers, In shared memory, In local memory]
