format: 1
answers:
  - id: move_a_direction
    answer: 6
    explanation: >-
      A direction has w = 0, so it is stretched but not shifted. The point (2, 1, 0) would get an x
      of 16.
  - id: swapped_corners
    answer: c
    explanation: >-
      The corners now go anticlockwise, so every edge function changes its sign. No pixel is inside
      such a triangle, which counts as the back of a surface.
  - id: depth_then_colour
    answer: a
    explanation: >-
      The depth ends up right, but the colour is a second step. A thread that led for a moment may
      store after the winner. One key for both lets one atomic decide.
  - id: halfway_on_the_screen
    answer: 2
    explanation: >-
      Divided by w, the weights are as 1 to 1/3. So b's share is a quarter, and u is 8 / 4. Without
      w it would be 4.
  - id: distance_to_a_sphere
    answer: 6
    explanation: >-
      The ray is closest to the centre at distance 10, where it misses by 3. It enters sqrt(25 - 9),
      or 4, before that.
  - id: hit_of_a_shadow_ray
    answer: b
    explanation: >-
      The sphere is beyond the lamp, so it is not in the way. Only a hit that is nearer than the
      lamp casts a shadow.
