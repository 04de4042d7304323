// The reference for a whole pipeline: projection, coverage, depth and smooth lighting.
#include "graphics_coverage.cuh"

// The camera is tilted about the x axis, and stands 4 from the middle of the ring.
struct Camera {
  double cosine;
  double sine;
  double zoom_x;
  static constexpr double zoom_y = 2.9;

  __device__ Camera(const float* colours, int height, int width)
      : cosine(cosf(0.9f + 0.3f * colours[0])),
        sine(sinf(0.9f + 0.3f * colours[0])),
        zoom_x(zoom_y * height / width) {}

  __device__ Vector to_view(Vector p) const {
    return {p.x, cosine * p.y + sine * p.z + 0.2, cosine * p.z - sine * p.y - 4};
  }
  __device__ Vector from_view(Vector p) const {
    return {p.x, cosine * (p.y - 0.2) - sine * (p.z + 4), sine * (p.y - 0.2) + cosine * (p.z + 4)};
  }
  __device__ void write_matrix(float* matrix) const {
    for (int col = 0; col < 4; ++col) {
      const Vector axis{col == 0 ? 1.0 : 0, col == 1 ? 1.0 : 0, col == 2 ? 1.0 : 0};
      const Vector view = col == 3 ? to_view({}) : to_view(axis) - to_view({});
      matrix[col] = static_cast<float>(zoom_x * view.x);
      matrix[4 + col] = static_cast<float>(zoom_y * view.y);
      matrix[8 + col] = static_cast<float>(-2 * view.z - (col == 3 ? 6 : 0));
      matrix[12 + col] = static_cast<float>(-view.z);
    }
  }

  // The position that projects to `screen`: x and y in sixteenths of a pixel, and the depth.
  __device__ Vector from_screen(Vector screen, int height, int width) const {
    const double w = 3 / (1.5 - screen.z / 65535);
    return from_view({(screen.x / (8 * width) - 1) * w / zoom_x,
                      (1 - screen.y / (8 * height)) * w / zoom_y, -w});
  }

  // The nearby position whose screen x, y and depth are whole numbers. Rounding errors, below 0.1,
  // then cannot change what they round to.
  __device__ Vector snapped(Vector position, int height, int width) const {
    const Vector view = to_view(position);
    const double depth = rint(65535 * (1.5 + 3 / view.z));
    const double w = 3 / (1.5 - depth / 65535);
    const double x = rint(8 * width * (1 + zoom_x * view.x / w));
    const double y = rint(8 * height * (1 - zoom_y * view.y / w));
    return from_screen({x, y, depth}, height, width);
  }
};

// Three small triangles in front of the ring, for a case that has vertices to spare. Each corner is
// a quarter from a whole number, and once rounded puts an edge on or beside pixels' centres. So any
// other rounding changes a pixel.
constexpr int shard_count = 3;
__constant__ Vector shard_corners[3 * shard_count] = {
    // Over the left edge. Its last corner shows a rounding down, in x or in y.
    {-24.25, 88.25, 4096},
    {56.25, 8.25, 4096},
    {56.75, 88.75, 4096},
    // Over the top edge.
    {104.25, 56.25, 4096.75},
    {184.25, -24.25, 4096.75},
    {184.25, 56.25, 4096.75},
    // The same again, and nearer only if depths are rounded to the nearest.
    {104.25, 56.25, 4096.25},
    {184.25, -24.25, 4096.25},
    {184.25, 56.25, 4096.25}};

__global__ void build_scene(float* matrix, float* positions, float* normals, const float* colours,
                            int* triangles, float* sun, int vertex_count, int count, int height,
                            int width) {
  const int index = thread_index();
  const Camera camera(colours, height, width);
  const Ring ring(vertex_count);
  if (index == 0) {
    camera.write_matrix(matrix);
    write(sun, 0, (Vector{-0.6, -0.5, 1} + read(sun, 0) * 0.25).unit());
  }

  // The shards take the last vertices and the last triangles.
  const bool has_room = vertex_count - ring.side * ring.side >= 3 * shard_count;
  const int shards = has_room && count >= shard_count ? shard_count : 0;
  const int ring_vertices = vertex_count - 3 * shards;
  const int ring_triangles = count - shards;
  if (index < ring_vertices) {
    write(positions, index, camera.snapped(ring.position(index), height, width));
    write(normals, index, ring.normal(index));
  } else if (index < vertex_count) {
    const Vector corner = shard_corners[index - ring_vertices];
    write(positions, index, camera.from_screen(corner, height, width));
    write(normals, index, {0, 0, 1});
  }
  if (index < ring_triangles) {
    ring.write_triangle(triangles, index);
  } else if (index < count) {
    for (int corner = 0; corner < 3; ++corner) {
      triangles[3 * index + corner] = ring_vertices + 3 * (index - ring_triangles) + corner;
    }
  }
}

struct Projected {
  Outline outline;
  int z[3];
  double w[3];

  __device__ Projected(const float* matrix, const float* positions, const int* vertices, int height,
                       int width) {
    for (int corner = 0; corner < 3; ++corner) {
      const Vector position = read(positions, vertices[corner]);
      double clip[4] = {position.x, position.y, position.z, 1};
      apply(matrix, clip);
      w[corner] = clip[3];
      outline.x[corner] = __double2int_rn(8 * width * (1 + clip[0] / clip[3]));
      outline.y[corner] = __double2int_rn(8 * height * (1 - clip[1] / clip[3]));
      z[corner] = __double2int_rn(65535 * (1 + clip[2] / clip[3]) / 2);
    }
  }
};

__global__ void find_nearest(const float* matrix, const float* positions, const int* triangles,
                             unsigned* keys, int count, int height, int width) {
  const int index = thread_index();
  if (index < count) {
    const Projected triangle(matrix, positions, triangles + 3 * index, height, width);
    triangle.outline.draw_depth(triangle.z, index, keys, height, width);
  }
}

__device__ Vector blend(const float* values, const int* vertices, Vector shares) {
  return read(values, vertices[0]) * shares.x + read(values, vertices[1]) * shares.y +
         read(values, vertices[2]) * shares.z;
}

__global__ void shade(const float* matrix, const float* positions, const float* normals,
                      const float* colours, const int* triangles, const float* sun,
                      const unsigned* keys, unsigned char* out, int height, int width) {
  const int pixel = thread_index();
  if (pixel >= height * width) {
    return;
  }
  if (keys[pixel] == nothing_drawn) {
    paint(out, pixel, {});
    return;
  }
  const int* vertices = triangles + 3 * (keys[pixel] & 0xffff);
  const Projected triangle(matrix, positions, vertices, height, width);
  const Vector w{triangle.w[0], triangle.w[1], triangle.w[2]};
  const Vector shares = triangle.outline.shares(pixel / width, pixel % width, w);
  const double light = fmax(blend(normals, vertices, shares).unit().dot(read(sun, 0)), 0.0);
  paint(out, pixel, blend(colours, vertices, shares) * (0.15 + 0.85 * light));
}

void prepare(float* matrix, float* positions, float* normals, float* colours, int* triangles,
             float* sun, int* screen, float* w, unsigned* keys, unsigned char* out,
             int vertex_count, int count, int height, int width) {
  build_scene<<<blocks_for(vertex_count + count), 128>>>(
      matrix, positions, normals, colours, triangles, sun, vertex_count, count, height, width);
}

void solve(const float* matrix, const float* positions, const float* normals, const float* colours,
           const int* triangles, const float* sun, int* screen, float* w, unsigned* keys,
           unsigned char* out, int vertex_count, int count, int height, int width) {
  cudaMemset(keys, 0xff, sizeof(unsigned) * height * width);
  find_nearest<<<blocks_for(count), 128>>>(matrix, positions, triangles, keys, count, height,
                                           width);
  shade<<<blocks_for(height * width), 128>>>(matrix, positions, normals, colours, triangles, sun,
                                             keys, out, height, width);
}
