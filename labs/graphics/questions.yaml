format: 1
questions:
  - id: move_a_direction
    ask: >-
      A 4 x 4 matrix stretches everything by 3, and then shifts it by 10 along x. You apply it to
      the direction (2, 1, 0), which is not a point. What is the result's x?
  - id: swapped_corners
    ask: >-
      This track's rasteriser draws a certain triangle. You swap two of its corners in the list.
      What does it draw now?
    choices:
      - The same pixels as before
      - The rest of the bounding box
      - No pixel at all
      - The triangle's mirror image
  - id: depth_then_colour
    ask: >-
      A thread calls atomicMin on a pixel's depth. If its own depth was smaller than the old one, it
      then stores its colour. Many triangles are drawn at once. What can go wrong?
    choices:
      - A farther triangle's colour may be stored last
      - A farther triangle's depth may be left in the buffer
      - Nothing, as long as no two depths tie
  - id: halfway_on_the_screen
    ask: >-
      Corner a has w = 1 and u = 0. Corner b has w = 3 and u = 8. At one pixel their weights are
      equal, and that of corner c is 0. What is u there, blended in perspective?
  - id: distance_to_a_sphere
    ask: >-
      A ray starts at (0, 0, 0) with the direction (0, 0, -1). A sphere of radius 5 has its centre
      at (3, 0, -10). At what distance does the ray enter it?
  - id: hit_of_a_shadow_ray
    ask: >-
      A point faces a lamp that is 5 away. The nearest hit of its shadow ray is at distance 8. What
      light does the point get?
    choices:
      - Ambient light alone
      - Ambient light and all its lamplight
      - Ambient light and 5/8 of its lamplight
