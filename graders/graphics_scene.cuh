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

  __device__ Surface trace(Vector origin, Vector direction) const {
    int nearest = -1;
    double distance = 1e30;
    for (int index = 0; index < count; ++index) {
      const Vector offset = centre(index) - origin;
      const double radius = spheres[4 * index + 3];
      const double along = offset.dot(direction);
      const double half_squared = radius * radius - offset.dot(offset) + along * along;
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

// The scene as many tracers treat it: rays leave a hit from a little above its surface. Some lift
// their reflected rays and not their shadow rays, which moves the edges in a reflection otherwise.
// The lift is three times the usual 1e-3, since some aim before they lift.
struct LiftedScene : Scene {
  static constexpr double lift = 3e-3;
  bool lifts_shadow_rays;

  __device__ Surface trace(Vector origin, Vector direction) const {
    const Surface surface = Scene::trace(origin, direction);
    return {surface.sphere, surface.point + surface.normal * lift, surface.normal};
  }

  __device__ Vector lit(Surface surface, Vector to_light, double reach) const {
    surface.point = surface.point - surface.normal * (lifts_shadow_rays ? 0 : lift);
    return Scene::lit(surface, to_light, reach);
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

// Whether the colour stays within half a level when the ray is tilted by 1e-4 in each of three
// ways. That is tens of times what rounding to float does, so rounding cannot take a steady ray
// across the edge of a sphere, a shadow or a reflection. Nor may lifting its hits change it by more
// than a level.
template <class Shader>
__device__ bool is_steady(const Scene& scene, Vector aim) {
  Vector straight{};
#pragma unroll 1
  for (int tilt = 0; tilt < 4; ++tilt) {
    const Vector step{tilt == 1 ? 1.0 : tilt > 1 ? -0.5 : 0, tilt < 2 ? 0 : 1.7 * (tilt - 2.5), 0};
    const Vector colour = Shader{}(scene, (aim + step * 1e-4).unit()) * 255;
    straight = tilt == 0 ? colour : straight;
    if ((colour - straight).dot(colour - straight) > 0.25) {
      return false;
    }
  }
#pragma unroll 1
  for (int way = 0; way < 2; ++way) {
    const Vector change = Shader{}(LiftedScene{scene, way == 0}, aim.unit()) * 255 - straight;
    if (change.dot(change) > 1) {
      return false;
    }
  }
  return true;
}

// Aims a ray through each pixel, and raises it a little until it is steady, as the sky always is.
template <class Shader>
__global__ void aim_rays(Scene scene, float* directions, int height, int width) {
  const int pixel = thread_index();
  if (pixel < height * width) {
    Vector aim{0.8 * (pixel % width + 0.5 - 0.5 * width) / height,
               0.8 * (0.5 * height - pixel / width - 0.5) / height - 0.12, -1};
    for (double rise = 0.002; !is_steady<Shader>(scene, aim); rise *= 2) {
      aim.y += rise;
    }
    write(directions, pixel, aim.unit());
  }
}

template <class Shader>
__global__ void render(Scene scene, const float* directions, unsigned char* out, int pixels) {
  const int pixel = thread_index();
  if (pixel < pixels) {
    paint(out, pixel, Shader{}(scene, read(directions, pixel).unit()));
  }
}
