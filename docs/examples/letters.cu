// Counts the letters of a text. It has a bug that `labrun run` finds.
#include <cstdio>
#include <cstring>

__global__ void count(const char* text, int* counts) {
  counts[text[threadIdx.x]] += 1;
}

int main() {
  char* text;
  int* counts;
  cudaMallocManaged(&text, 100);
  cudaMallocManaged(&counts, 128 * sizeof(int));
  strcpy(text, "banana");
  memset(counts, 0, 128 * sizeof(int));
  count<<<1, strlen(text)>>>(text, counts);
  cudaDeviceSynchronize();
  printf("The letter a appears %d times.\n", counts['a']);
}
