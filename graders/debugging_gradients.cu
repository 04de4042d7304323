// The reference for an embedding's gradient: a thread for each element of the table, in double.

// The first and the last token are always the same word, however large the vocabulary.
__global__ void choose_words(int* words, int tokens, int vocabulary) {
  for (int token = 0; token < tokens; ++token) {
    words[token] %= vocabulary;
  }
  words[tokens - 1] = words[0];
}

__global__ void reference(const int* words, const float* gradients, float* table, int tokens,
                          int elements, int width) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= elements) {
    return;
  }
  double sum = table[index];
  for (int token = 0; token < tokens; ++token) {
    if (words[token] == index / width) {
      sum += gradients[token * width + index % width];
    }
  }
  table[index] = static_cast<float>(sum);
}

void prepare(int* words, float* gradients, float* table, int tokens, int vocabulary, int width) {
  choose_words<<<1, 1>>>(words, tokens, vocabulary);
}

void solve(const int* words, const float* gradients, float* table, int tokens, int vocabulary,
           int width) {
  const int elements = vocabulary * width;
  reference<<<(elements + 255) / 256, 256>>>(words, gradients, table, tokens, elements, width);
}
