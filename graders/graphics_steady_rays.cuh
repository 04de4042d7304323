// Aims the rays of the ray-tracing exercises so that every honest tracer gives them one colour.
//
// Honest tracers differ: they round, and many start a shadow ray, a reflected ray or both a little
// off the surface. So each ray is followed as a beam that holds all of their rays. It is steady if
// no edge of a sphere, a shadow or a reflection cuts the beam, and the colour across the beam
// changes by less than a level.
#pragma once

#include "graphics_scene.cuh"

constexpr double rounding_angle = 2e-5;  // About seven times what rounding to float does.
constexpr double lift = 2e-3;            // Twice the usual step off a surface, in any direction.

enum class Shadows { none, from_sun, from_lamp };

struct Beam {
  Vector origin;
  Vector direction;
  double width;   // How far from `origin` another tracer's ray may start,
  double spread;  // and by what angle it may differ.
  int leaves;     // The sphere that it starts from, or -1.

  __device__ double width_at(double distance) const { return width + spread * distance; }

  // Whether it lies wholly inside or outside the outline of each sphere that it can reach.
  __device__ bool is_uncut(const Scene& scene, double reach) const {
    for (int index = 0; index < scene.count; ++index) {
      const Vector offset = scene.centre(index) - origin;
      const double along = offset.dot(direction);
      if (index != leaves && along > 0 && along - scene.radius(index) < reach) {
        const double aside = sqrt(fmax(offset.dot(offset) - along * along, 0.0));
        if (fabs(aside - scene.radius(index)) < width_at(along)) {
          return false;
        }
      }
    }
    return true;
  }
};

// Whether another sphere's surface passes within `margin` of the hit, and so might be the nearer.
__device__ inline bool is_on_seam(const Scene& scene, const Surface& surface, double margin) {
  for (int index = 0; index < scene.count; ++index) {
    const Vector offset = scene.centre(index) - surface.point;
    if (index != surface.sphere && fabs(sqrt(offset.dot(offset)) - scene.radius(index)) < margin) {
      return true;
    }
  }
  return false;
}

__device__ inline Beam shadow_beam(const Scene& scene, Shadows shadows, const Surface& surface,
                                   double width) {
  const Vector light = read(scene.light, 0);
  if (shadows == Shadows::from_sun) {
    return {surface.point, light, width, 0, surface.sphere};
  }
  const Vector to_lamp = light - surface.point;
  return {surface.point, to_lamp.unit(), width, width / sqrt(to_lamp.dot(to_lamp)), surface.sphere};
}

// `rays` counts the camera's ray and its reflections.
__device__ inline bool is_steady(const Scene& scene, Vector direction, int rays, Shadows shadows) {
  Beam beam{{}, direction, 0, rounding_angle, -1};
  const double own_share = rays > 1 ? 0.6 : 1;
  double strength = 1;
  double colour_change = 0;
#pragma unroll 1
  for (int ray = 0; ray < rays; ++ray) {
    const Surface surface = scene.trace(beam.origin, beam.direction);
    if (surface.sphere < 0) {
      colour_change += strength * 0.4 * beam.spread;  // The sky's steepest channel.
      return beam.is_uncut(scene, INFINITY) && 255 * colour_change < 1;
    }
    const double distance = (surface.point - beam.origin).dot(beam.direction);
    const double cosine = -beam.direction.dot(surface.normal);
    const double width = beam.width_at(distance);
    const double patch = width / cosine;  // A slanting beam covers more of the surface.
    if (!beam.is_uncut(scene, distance) || is_on_seam(scene, surface, patch)) {
      return false;
    }

    const double normal_turn = patch / scene.radius(surface.sphere);
    double light_turn = 0;
    if (shadows != Shadows::none) {
      const Beam shadow = shadow_beam(scene, shadows, surface, patch + lift);
      if (shadow.direction.dot(surface.normal) > 0 && !shadow.is_uncut(scene, INFINITY)) {
        return false;
      }
      light_turn = shadow.spread;
    }
    colour_change += strength * own_share * 0.85 * (normal_turn + light_turn);
    strength *= 0.4;
    beam = {surface.point, beam.direction + surface.normal * (2 * cosine), width + lift,
            beam.spread + 2 * normal_turn, surface.sphere};
  }
  return 255 * colour_change < 1;
}

// Aims a ray through each pixel, and raises it a little until it is steady, as the sky always is.
__global__ void aim_rays(Scene scene, int rays, Shadows shadows, float* directions, int height,
                         int width) {
  const int pixel = thread_index();
  if (pixel < height * width) {
    Vector aim{0.8 * (pixel % width + 0.5 - 0.5 * width) / height,
               0.8 * (0.5 * height - pixel / width - 0.5) / height - 0.12, -1};
    for (double rise = 0.002; !is_steady(scene, aim.unit(), rays, shadows); rise *= 1.5) {
      aim.y += rise;
    }
    write(directions, pixel, aim.unit());
  }
}
