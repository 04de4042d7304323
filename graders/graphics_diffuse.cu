// The reference for spheres in sunlight.
#include "graphics_steady_rays.cuh"

struct Shader {
  __device__ Vector operator()(const Scene& scene, Vector direction) const {
    const Surface surface = scene.trace({}, direction);
    return surface.sphere < 0 ? sky(direction) : scene.lit(surface, read(scene.light, 0), 0);
  }
};

void prepare(float* directions, float* spheres, float* colours, float* sun, unsigned char* out,
             int count, int height, int width) {
  place_spheres<<<1, 1>>>(spheres, count);
  place_sun<<<1, 1>>>(sun);
  const Scene scene{spheres, colours, sun, count};
  aim_rays<<<blocks_for(height * width), 128>>>(scene, 1, Shadows::none, directions, height, width);
}

void solve(const float* directions, const float* spheres, const float* colours, const float* sun,
           unsigned char* out, int count, int height, int width) {
  const Scene scene{spheres, colours, sun, count};
  render<Shader><<<blocks_for(height * width), 128>>>(scene, directions, out, height * width);
}
