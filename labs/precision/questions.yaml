format: 1
questions:
  - id: total_in_fp16
    ask: >-
      Between 1024 and 2048, FP16 holds only whole numbers. A total in FP16 starts at 1024. You add
      0.75 to it 100 times, and each sum is rounded to nearest. What is the total then?
  - id: error_of_bf16
    ask: >-
      Some FP32 values lie between 1 and 100. You store them in BF16 in place of FP16. What happens
      to their typical rounding error?
    choices:
      - It falls, because BF16 has more bits of exponent
      - It stays the same, because both have 16 bits
      - It grows, because BF16 has fewer bits of fraction
  - id: intensity_of_a_batch
    ask: >-
      A layer stores each weight in one byte, and loads it once for a batch of 40 samples. Counting
      only the products with their additions, and only the weights' bytes, how many FLOPs does it do
      for each byte?
  - id: byte_of_a_weight
    ask: >-
      A row has the weights 0.4, 2.54 and -1.0. It is quantised to bytes with one scale, so that its
      largest weight is stored as 127. What is stored for 0.4?
  - id: what_fits_an_epilogue
    ask: >-
      Many blocks share a layer's neurons. Which work can a block finish in its epilogue, with no
      result of any other block?
    choices:
      - Work out the outputs of the next layer
      - Add the bias, apply ReLU and round
      - Divide each sum by the largest of its sample
  - id: why_weights_stream
    ask: >-
      With 16 samples, why does mlp_streamed load its weights straight into registers, and not
      through shared memory?
    choices:
      - Each weight is used in only one mma
      - Shared memory cannot hold 16-bit values
      - All of the weights fit in the L1 cache
