// Breadth-first search, which looks at every vertex at every level. The lesson is in frontier.md.

constexpr int unreached = -1;

// Other threads change `distances` meanwhile, so it is read as volatile and written by atomics.
__global__ void expand(const int* starts, const int* neighbours, int* distances, int level,
                       int vertices) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex >= vertices || static_cast<volatile int*>(distances)[vertex] != level) {
    return;
  }
  const int end = starts[vertex + 1];
  for (int edge = starts[vertex]; edge < end; ++edge) {
    atomicCAS(&distances[neighbours[edge]], unreached, level + 1);
  }
}

// Vertex v has edges to neighbours[starts[v]] up to, but not including, neighbours[starts[v + 1]].
void solve(const int* starts, const int* neighbours, int* distances, int vertices, int edges,
           int levels) {
  cudaMemset(distances, 0xff, vertices * sizeof(int));  // Four bytes of 0xff are -1.
  cudaMemset(distances, 0, sizeof(int));
  for (int level = 0; level < levels; ++level) {
    expand<<<(vertices + 255) / 256, 256>>>(starts, neighbours, distances, level, vertices);
  }
}
