// The reference for shiny spheres, followed for three rays.
#include "graphics_steady_rays.cuh"

struct Shader {
  __device__ Vector operator()(const Scene& scene, Vector direction) const {
    Vector colour{};
    Vector origin{};
    double strength = 1;
#pragma unroll 1
    for (int ray = 0; ray < 3; ++ray) {
      const Surface surface = scene.trace(origin, direction);
      if (surface.sphere < 0) {
        return colour + sky(direction) * strength;
      }
      colour = colour + scene.lit(surface, read(scene.light, 0), INFINITY) * (0.6 * strength);
      strength *= 0.4;
      origin = surface.point;
      direction = direction - surface.normal * (2 * direction.dot(surface.normal));
    }
    return colour;
  }
};

void prepare(float* directions, float* spheres, float* colours, float* sun, unsigned char* out,
             int count, int height, int width) {
  place_spheres<<<1, 1>>>(spheres, count);
  place_sun<<<1, 1>>>(sun);
  const Scene scene{spheres, colours, sun, count};
  aim_rays<<<blocks_for(height * width), 128>>>(scene, 3, Shadows::from_sun, directions, height,
                                                width);
}

void solve(const float* directions, const float* spheres, const float* colours, const float* sun,
           unsigned char* out, int count, int height, int width) {
  const Scene scene{spheres, colours, sun, count};
  render<Shader><<<blocks_for(height * width), 128>>>(scene, directions, out, height * width);
}
