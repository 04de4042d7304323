format: 1
answers:
  - id: total_in_fp16
    answer: 1124
    explanation: >-
      Every sum is rounded up, so each step adds 1. The true total is 1099. The errors of a running
      total need not cancel.
  - id: error_of_bf16
    answer: c
    explanation: >-
      Both formats have the range for these values. BF16 has three bits of fraction fewer, so its
      error is about 8 times as large.
  - id: intensity_of_a_batch
    answer: 80
    explanation: A weight takes part in one multiply-add for each sample, and that is two FLOPs.
  - id: byte_of_a_weight
    answer: 20
    explanation: The scale is 2.54 / 127, or 0.02, and 0.4 / 0.02 is 20.
  - id: what_fits_an_epilogue
    answer: b
    explanation: >-
      Bias, ReLU and rounding need only the sum in hand. The others need all the neurons of a
      sample, and most of those are in other blocks.
  - id: why_weights_stream
    answer: a
    explanation: >-
      Shared memory pays when a value is loaded once and read many times. Here it would add
      barriers, and save no load.
