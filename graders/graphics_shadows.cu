// The reference for spheres that cast shadows from a lamp.
#include "graphics_steady_rays.cuh"

struct Shader {
  __device__ Vector operator()(const Scene& scene, Vector direction) const {
    const Surface surface = scene.trace({}, direction);
    if (surface.sphere < 0) {
      return sky(direction);
    }
    const Vector to_lamp = read(scene.light, 0) - surface.point;
    return scene.lit(surface, to_lamp.unit(), sqrt(to_lamp.dot(to_lamp)));
  }
};

// The sphere behind the eye lies beyond the lamp, as seen from the front of the middle sphere. It
// is drawn in, so that comparing with the square of the lamp's distance also finds it in the way.
// In a scene of four, the last is a bead just short of the lamp, which a shortened ray misses.
__global__ void place_lamp(float* lamp, float* spheres, int count) {
  write(lamp, 0, Vector{0.3, 0.3, -2.4} + read(lamp, 0) * 0.1);
  if (count > 4) {
    spheres[4 * 4 + 2] -= 1.5f;
  } else if (count == 4) {
    write(spheres + 4 * 3, 0, read(lamp, 0) + Vector{-0.03, -0.08, -0.3});
    spheres[4 * 3 + 3] = 0.08f;
  }
}

void prepare(float* directions, float* spheres, float* colours, float* lamp, unsigned char* out,
             int count, int height, int width) {
  place_spheres<<<1, 1>>>(spheres, count);
  place_lamp<<<1, 1>>>(lamp, spheres, count);
  const Scene scene{spheres, colours, lamp, count};
  aim_rays<<<blocks_for(height * width), 128>>>(scene, 1, Shadows::from_lamp, directions, height,
                                                width);
}

void solve(const float* directions, const float* spheres, const float* colours, const float* lamp,
           unsigned char* out, int count, int height, int width) {
  const Scene scene{spheres, colours, lamp, count};
  render<Shader><<<blocks_for(height * width), 128>>>(scene, directions, out, height * width);
}
