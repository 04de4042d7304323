id: debugging
title: Find the bug
track: true
# Each starter has one bug. Where a rung has evidence, it only rules out a cure that gives up the
# parallel work, such as one thread for everything.
exercises:
  - id: overrun
    title: A read past the end
    grader: debugging_upsample
    rungs:
      - {name: fixed, points: 2}

  - id: silent_launch
    title: A kernel that never ran
    grader: debugging_bias
    rungs:
      - {name: fixed, points: 2}

  - id: misaligned
    title: A wide load at the wrong address
    grader: debugging_scale
    rungs:
      - {name: fixed, points: 1}
      - name: still_wide
        points: 2
        evidence:
          global_store_width:
            at_least: 12
            remedy: Keep the float4 accesses wherever the address is a multiple of 16.

  - id: uninitialised
    title: Memory that happened to be zero
    grader: debugging_shares
    rungs:
      - {name: fixed, points: 2}

  - id: overflow
    title: An index that outgrows 32 bits
    grader: debugging_resample
    rungs:
      - {name: fixed, points: 3}

  - id: shared_race
    title: A race in shared memory
    grader: debugging_moments
    rungs:
      - name: fixed
        points: 3
        evidence:
          global_load_width: {at_least: 2, remedy: Keep whole warps at work on each row.}

  - id: lost_update
    title: A race in global memory
    grader: debugging_gradients
    rungs:
      - name: fixed
        points: 3
        evidence:
          active_lanes: {at_least: 12, remedy: Keep a thread for each column.}

  - id: divergent_barrier
    title: A barrier that some threads miss
    grader: debugging_steps
    rungs:
      - name: fixed
        points: 3
        evidence:
          global_load_width: {at_least: 1.5, remedy: Keep whole warps at work on each row.}

  - id: absent_lanes
    title: A shuffle from a lane that has left
    grader: debugging_lowest
    rungs:
      - name: fixed
        points: 3
        evidence:
          global_load_width: {at_least: 2, remedy: Keep whole warps at work.}
          global_atomics:
            at_most: n / 8
            remedy: Keep the shuffles, so that a warp sends one atomic.

  - id: missing_fence
    title: Half of a handshake
    grader: debugging_total
    rungs:
      - name: fixed
        points: 4
        evidence:
          launches: {at_most: 1, remedy: Let the last block finish the sum in the same launch.}
          blocks: {at_least: 2, remedy: Keep sharing the input between blocks.}

  - id: stream_order
    title: A stream that does not wait
    grader: debugging_mix
    rungs:
      - {name: fixed, points: 3}

  - id: lost_digits
    title: Digits that are rounded away
    grader: debugging_softplus
    rungs:
      - {name: fixed, points: 3}

  - id: first_nan
    title: Where the first NaN comes from
    grader: debugging_log_sum
    rungs:
      - {name: fixed, points: 3}
