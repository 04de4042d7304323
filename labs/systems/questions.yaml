format: 1
questions:
  - id: time_saved_by_staying
    ask: >-
      An array takes 20 ms to cross the link, either way. Four kernels change it in turn, each in a
      wrapper that uploads it and downloads it again. How many milliseconds do you save by keeping
      it on the GPU between them?
  - id: why_pinned_is_faster
    ask: Why is a large upload faster from pinned memory than from pageable memory?
    choices:
      - Pinned memory lies on the GPU's side of the link
      - The driver sends fewer bytes across the link
      - The CPU need not copy it to another buffer first
  - id: time_of_a_pipeline
    ask: >-
      A job has four chunks. Each takes 5 ms to upload, 2 ms in its kernel and 3 ms to download.
      Each of the three engines takes one chunk at a time, and they overlap fully. How many
      milliseconds does the job take?
  - id: wait_before_the_record
    ask: >-
      The host creates an event, and tells the stream compute to wait for it. Then it queues a copy
      in the stream upload, and records the event there. Last, it launches a kernel in compute. When
      can the kernel start?
    choices:
      - At once, so it may race with the copy
      - Only when the copy has ended
      - Never, because the stream waits for ever
  - id: arguments_of_a_graph
    ask: >-
      A kernel adds its int argument to a counter, which starts at 0. You capture one launch of it,
      passing a variable that holds 3. Then you set the variable to 5, and launch the graph four
      times. What does the counter hold at the end?
  - id: wrong_prefetch
    ask: >-
      The host has filled an array in managed memory, on a system where pages move on demand. You
      prefetch its first half to the GPU, but the kernel reads only the second half. What happens?
    choices:
      - The kernel reads old values
      - The result is right, but it takes longer
      - The kernel stops with an illegal access
