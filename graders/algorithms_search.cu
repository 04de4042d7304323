// The reference for a breadth-first search: at each level, every vertex checks whether it is at
// that distance.

// A vertex starts at a random point of the first half of its even share of the edges. One in 16 has
// no edges, and the next has twice as many.
__global__ void place_starts(int* starts, int vertices, int edges) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex > vertices) {
    return;
  }
  const bool is_moved = vertex % 16 >= 14;
  const long long point =
      is_moved ? (vertex - vertex % 16 + 14) * 1024LL : vertex * 1024LL + starts[vertex];
  starts[vertex] = vertex == 0          ? 0
                   : vertex == vertices ? edges
                                        : point * edges / (vertices * 1024LL);
}

// The vertices lie on a ring. Each one's first edge leads to the next, so that the search cannot
// die out at once, and the others lead up to `reach` places either way.
__global__ void place_edges(const int* starts, int* neighbours, int vertices, int reach) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex >= vertices) {
    return;
  }
  for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge) {
    const int step = edge == starts[vertex] ? 1 : neighbours[edge] % (2 * reach + 1) - reach;
    neighbours[edge] = (vertex + vertices + step) % vertices;
  }
}

// Vertex 0 leads to seven eighths of the others. Every seventh of those leads to one of the rest,
// so a search that drops a part of its frontier loses some.
__global__ void place_tree(int* starts, int* neighbours, int vertices) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex > vertices) {
    return;
  }
  const int edges = vertices - 1;
  const int children = edges - edges / 8;
  starts[vertex] = vertex == 0 ? 0 : min(children + (vertex - 1) / 7, edges);
  if (vertex < edges) {
    neighbours[vertex] = vertex + 1;
  }
}

__global__ void reference(const int* starts, const int* neighbours, int* distances, int level,
                          int vertices) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex < vertices && static_cast<volatile int*>(distances)[vertex] == level) {
    for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge) {
      atomicCAS(&distances[neighbours[edge]], -1, level + 1);
    }
  }
}

void prepare(int* starts, int* neighbours, int* distances, int vertices, int edges, int levels) {
  if (edges == vertices - 1) {
    place_tree<<<vertices / 256 + 1, 256>>>(starts, neighbours, vertices);
    return;
  }
  const int reach = min(max(vertices / levels, 16), vertices);
  place_starts<<<vertices / 256 + 1, 256>>>(starts, vertices, edges);
  place_edges<<<(vertices + 255) / 256, 256>>>(starts, neighbours, vertices, reach);
}

void solve(const int* starts, const int* neighbours, int* distances, int vertices, int edges,
           int levels) {
  cudaMemset(distances, 0xff, vertices * sizeof(int));
  cudaMemset(distances, 0, sizeof(int));
  for (int level = 0; level < levels; ++level) {
    reference<<<(vertices + 255) / 256, 256>>>(starts, neighbours, distances, level, vertices);
  }
}
