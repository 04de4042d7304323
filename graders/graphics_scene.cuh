// The spheres and rays behind the ray-tracing exercises, which differ only in their shader: a type
// whose operator() takes the scene and a ray from the origin, and gives a colour.
#pragma once

#include "graphics_geometry.cuh"

struct Surface {
  int sphere;  // -1 if the ray hit nothing.
  Vector point;
  Vector normal;
};

struct Scene {
  const float* spheres;
  const float* colours;
  const float* light;  // The way to the sun, or the place of a lamp.
  int count;

  __device__ Vector centre(int index) const { return read(spheres + 4 * index, 0); }
  __device__ double radius(int index) const { return spheres[4 * index + 3]; }

  __device__ Surface trace(Vector origin, Vector direction) const {
    int nearest = -1;
    double distance = 1e30;
    for (int index = 0; index < count; ++index) {
      const Vector offset = centre(index) - origin;
      const double along = offset.dot(direction);
      const double half_squared =
          radius(index) * radius(index) - offset.dot(offset) + along * along;
      const double entry = half_squared < 0 ? -1 : along - sqrt(half_squared);
      if (entry > 0 && entry < distance) {
        nearest = index;
        distance = entry;
      }
    }
    if (nearest < 0) {
      return {-1, {}, {}};
    }
    const Vector point = origin + direction * distance;
    return {nearest, point, (point - centre(nearest)).unit()};
  }

  // Spheres that are nearer than `reach` cast shadows.
  __device__ Vector lit(const Surface& surface, Vector to_light, double reach) const {
    double direct = fmax(surface.normal.dot(to_light), 0.0);
    if (reach > 0 && direct > 0) {
      const Surface blocker = trace(surface.point, to_light);
      if (blocker.sphere >= 0 && (blocker.point - surface.point).dot(to_light) < reach) {
        direct = 0;
      }
    }
    return read(colours, surface.sphere) * (0.15 + 0.85 * direct);
  }
};

__device__ inline Vector sky(Vector direction) {
  return Vector{0.6, 0.75, 0.9} + Vector{-0.4, -0.25, 0.1} * direction.y;
}

// Moves the random spheres to near their places, where none touches another. The second is the
// ground, and the fifth is behind the eye. There are places for seven.
__global__ void place_spheres(float* spheres, int count) {
  const float places[7][4] = {{0, -0.4f, -5, 1},          {0, -31.6f, -5, 30},
                              {-2, -0.85f, -4.6f, 0.7f},  {1.1f, -1.1f, -3.6f, 0.45f},
                              {0, 0.3f, 3, 1.2f},         {2.4f, -0.5f, -6.5f, 1.1f},
                              {-0.8f, -1.2f, -3.4f, 0.3f}};
  for (int index = 0; index < 4 * count; ++index) {
    const float freedom = index / 4 == 1 ? 0 : index % 2 == 0 ? 0.1f : 0.02f;
    spheres[index] = places[index / 4][index % 4] + freedom * spheres[index];
  }
}

__global__ void place_sun(float* sun) {
  write(sun, 0, (Vector{-0.8, 1, 0.4} + read(sun, 0) * 0.25).unit());
}

template <class Shader>
__global__ void render(Scene scene, const float* directions, unsigned char* out, int pixels) {
  const int pixel = thread_index();
  if (pixel < pixels) {
    paint(out, pixel, Shader{}(scene, read(directions, pixel).unit()));
  }
}
