format: 1
answers:
  - id: two_euler_steps
    answer: 9.5
    explanation: >-
      A step moves by the velocity at its start. The first moves 10 * 0.5 and leaves a velocity of
      9, and the second moves 9 * 0.5. The true answer is 9.
  - id: steps_to_the_ridge
    answer: 60
    explanation: >-
      Each step adds 16 / 32 to the intensity, so 60 steps make it 30. With a launch for each step
      it would stay at 0.5.
  - id: error_of_verlet
    answer: 16
    explanation: >-
      Each halving of dt quarters the error, and this is two halvings. Euler's error would fall by
      only 4.
  - id: rope_of_many_blocks
    answer: c
    explanation: >-
      The end of a launch orders all threads. A barrier orders only those of one block, and an
      atomic does not keep a neighbour from running ahead.
  - id: spare_slots
    answer: b
    explanation: >-
      A body with no mass pulls nothing, so the loop needs no guard. Either of the others would
      count some body more than once.
  - id: share_of_a_splat
    answer: 20
    explanation: >-
      Column 11 gets 0.25 of the light, and row 4 gets 1 - 0.2 of that. So 100 * 0.25 * 0.8.
