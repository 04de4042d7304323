id: physics
title: Physics
track: true
exercises:
  - id: euler
    title: Gravity and drag, by Euler's step
    grader: physics_euler
    rungs:
      - {name: correct, points: 2}
      # A trip to memory for each of the round case's 16 steps makes 16.
      - name: registers
        points: 2
        speed: {default: 25, H100 80GB HBM3: 45}
        evidence:
          global_bytes_ratio:
            at_most: 1.5
            remedy: Load each ball once, take all its steps in local variables, and store it once.

  - id: verlet
    title: Orbits, by Verlet's step
    grader: physics_verlet
    rungs:
      - {name: correct, points: 3}

  - id: springs
    title: Beads on springs
    grader: physics_springs
    rungs:
      - {name: correct, points: 2}
      # A trip to memory for each of the round case's 16 steps makes 16 or more.
      - name: on_chip
        points: 3
        speed: {default: 12, H100 80GB HBM3: 35}
        evidence:
          global_bytes_ratio:
            at_most: 2
            remedy: Give each rope a block, and keep its heights in shared memory for all the steps.

  - id: nbody
    title: Every body pulls every other
    grader: physics_nbody
    rungs:
      - {name: correct, points: 3}

  - id: nbody_tiled
    title: N bodies, in tiles
    grader: physics_nbody
    rungs:
      - {name: correct, points: 0}
      # The naive kernel loads 0.8 bytes for each FLOP. Even a block of one warp needs only 0.026.
      - name: tiled
        points: 6
        speed: {default: 110, H100 80GB HBM3: 400}
        evidence:
          global_load_bytes_per_flop: {at_most: 0.06}

  - id: fireworks
    title: Fireworks
    grader: physics_fireworks
    rungs:
      - {name: correct, points: 6}
