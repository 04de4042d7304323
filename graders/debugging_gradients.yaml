arguments:
  # `prepare` folds them into the vocabulary.
  - {name: words, type: int, shape: [tokens], range: [0, 1000000]}
  - {name: gradients, type: float, shape: [tokens, width]}
  # The bound of reduce_sum.yaml, as if every token were the same word.
  - name: table
    type: float
    shape: [vocabulary, width]
    role: in_out
    tolerance: {absolute: 3e-7 * (tokens + 1) + 2.5e-8 * tokens^1.5}
  - {name: tokens, type: int}
  - {name: vocabulary, type: int}
  - {name: width, type: int}
cases:
  - {tokens: 1, vocabulary: 1, width: 1}
  - {tokens: 40, vocabulary: 7, width: 5}
  - {tokens: 5, vocabulary: 23, width: 131}
  - {tokens: 261, vocabulary: 2, width: 3}
round: {tokens: 64, vocabulary: 16, width: 64}
flops: tokens * width
bytes: 4 * (tokens + tokens * width + 2 * min(tokens, vocabulary) * width)
