// Breadth-first search, which keeps a list of the vertices that each level has found.

constexpr int unreached = -1;

constexpr int threads_per_block = 256;
constexpr int lanes_per_vertex = 8;  // tune: 1, 2, 4, 8

// sizes[level] is the length of `frontier`, and sizes[level + 1] counts what goes into `next`.
__global__ void expand(const int* starts, const int* neighbours, int* distances,
                       const int* frontier, int* next, int* sizes, int level) {
  // The block gathers its first finds here, so that it asks for room in `next` once, and not for
  // each.
  __shared__ int finds[threads_per_block];
  __shared__ int found;
  __shared__ int first_place;
  const int size = sizes[level];
  if (blockIdx.x * blockDim.x / lanes_per_vertex >= size) {
    return;  // The whole block has nothing to do.
  }
  if (threadIdx.x == 0) {
    found = 0;
  }
  __syncthreads();  // Nobody counts a find before the count is cleared.

  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int teams = gridDim.x * blockDim.x / lanes_per_vertex;
  for (int place = thread / lanes_per_vertex; place < size; place += teams) {
    const int vertex = frontier[place];
    const int end = starts[vertex + 1];
    for (int edge = starts[vertex] + thread % lanes_per_vertex; edge < end;
         edge += lanes_per_vertex) {
      // Of all the threads that come upon a new vertex, exactly one wins it, and lists it.
      const int neighbour = neighbours[edge];
      if (atomicCAS(&distances[neighbour], unreached, level + 1) != unreached) {
        continue;
      }
      const int number = atomicAdd(&found, 1);
      if (number < threads_per_block) {
        finds[number] = neighbour;
      } else {
        next[atomicAdd(&sizes[level + 1], 1)] = neighbour;
      }
    }
  }
  __syncthreads();  // The count is not final until every thread has left the loop.

  const int gathered = min(found, threads_per_block);
  if (threadIdx.x == 0) {
    first_place = atomicAdd(&sizes[level + 1], gathered);
  }
  __syncthreads();  // The others need the place that thread 0 was given.
  if (threadIdx.x < gathered) {
    next[first_place + threadIdx.x] = finds[threadIdx.x];
  }
}

__global__ void start(int* distances, int* frontier, int* sizes) {
  distances[0] = 0;
  frontier[0] = 0;
  sizes[0] = 1;
}

// Vertex v has edges to neighbours[starts[v]] up to, but not including, neighbours[starts[v + 1]].
void solve(const int* starts, const int* neighbours, int* distances, int vertices, int edges,
           int levels) {
  cudaMemset(distances, 0xff, vertices * sizeof(int));  // Four bytes of 0xff are -1.
  int* lists = nullptr;
  int* sizes = nullptr;
  cudaMalloc(&lists, 2 * sizeof(int) * vertices);
  cudaMalloc(&sizes, (levels + 1) * sizeof(int));
  cudaMemset(sizes, 0, (levels + 1) * sizeof(int));
  start<<<1, 1>>>(distances, lists, sizes);

  // The host never learns a frontier's size, so the grid is fixed, and its threads stride.
  const int blocks = min(vertices / (4 * threads_per_block) + 1, 1024);
  for (int level = 0; level < levels; ++level) {
    const int* frontier = lists + level % 2 * vertices;
    int* next = lists + (level + 1) % 2 * vertices;
    expand<<<blocks, threads_per_block>>>(starts, neighbours, distances, frontier, next, sizes,
                                          level);
  }
  cudaFree(sizes);
  cudaFree(lists);
}
