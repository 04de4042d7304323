// The reference for the nearest sphere along each ray, coloured by its normal.
#include "graphics_steady_rays.cuh"

struct Shader {
  __device__ Vector operator()(const Scene& scene, Vector direction) const {
    const Surface surface = scene.trace({}, direction);
    return surface.sphere < 0 ? Vector{} : (surface.normal + Vector{1, 1, 1}) * 0.5;
  }
};

// Sinks the third sphere into the ground, where the nearer centre is not the nearer hit.
__global__ void sink(float* spheres, int count) {
  if (count > 2) {
    spheres[4 * 2 + 1] -= 0.4f;
  }
}

void prepare(float* directions, float* spheres, unsigned char* out, int count, int height,
             int width) {
  place_spheres<<<1, 1>>>(spheres, count);
  sink<<<1, 1>>>(spheres, count);
  const Scene scene{spheres, nullptr, nullptr, count};
  aim_rays<<<blocks_for(height * width), 128>>>(scene, 1, Shadows::none, directions, height, width);
}

void solve(const float* directions, const float* spheres, unsigned char* out, int count, int height,
           int width) {
  const Scene scene{spheres, nullptr, nullptr, count};
  render<Shader><<<blocks_for(height * width), 128>>>(scene, directions, out, height * width);
}
