format: 1
questions:
  - id: two_euler_steps
    ask: >-
      A ball starts at x = 0 with a velocity of 10, and its acceleration is always -2. What is x
      after two of Euler's steps with dt = 0.5?
  - id: steps_to_the_ridge
    ask: >-
      A kernel loads and stores 32 bytes for a ball in all, and keeps it in registers for steps of
      16 FLOPs each. A card's ridge is at 30 FLOPs per byte. At how many steps is the kernel on the
      ridge?
  - id: error_of_verlet
    ask: >-
      You follow an orbit for the same time with Verlet's step, but with a dt that is a quarter as
      long. By what whole factor do you expect the error to fall?
  - id: rope_of_many_blocks
    ask: >-
      A rope is now so long that it takes many blocks. Which of these makes every kick see the
      heights of one moment?
    choices:
      - Two calls of __syncthreads() in each step of the loop
      - An atomicAdd for each change of a height
      - A launch for each kick, and another for each drift
  - id: spare_slots
    ask: >-
      The tiled n-body kernel goes through every slot of its last tile, but has too few bodies to
      fill it. What should the spare slots hold?
    choices:
      - Copies of the last body
      - Bodies with a mass of 0
      - What the tile before left there
  - id: share_of_a_splat
    ask: >-
      A spark is at u = 10.25 across the columns and v = 4.2 down the rows. It splats 100 units of
      light. How many go to the pixel at row 4 and column 11?
