format: 1
answers:
  - id: time_saved_by_staying
    answer: 120
    explanation: Eight crossings become two, one up and one down. The other six took 20 ms each.
  - id: why_pinned_is_faster
    answer: c
    explanation: >-
      A copy engine can read only memory that is locked in its place. So the driver first copies
      pageable memory into a pinned buffer. The same bytes cross the link in both cases.
  - id: time_of_a_pipeline
    answer: 25
    explanation: >-
      The uploads take 20 ms, and hide the other work on the first three chunks. The last chunk then
      needs 2 + 3 more. With no overlap it would be 40.
  - id: wait_before_the_record
    answer: a
    explanation: >-
      A wait is for the event's latest record before that call. There was none, so it waits for
      nothing. Queue the work, then the record, then the wait.
  - id: arguments_of_a_graph
    answer: 12
    explanation: >-
      The graph keeps the argument as it was at the capture, and capturing runs nothing. So 4 * 3.
  - id: wrong_prefetch
    answer: b
    explanation: >-
      The second half still comes, by page faults. The first half crossed the link for nothing. A
      prefetch never changes a result.
