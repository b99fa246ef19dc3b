#version 330 core
// A point for each particle of a 3-D scene whose spheres are all small, at a third of a triangle's cost.

#include "colors.glsl"
#include "particles.glsl"
#include "view.glsl"
#include "sphere_shade.glsl"

uniform mat4 viewFromLayer;
uniform float radius;
flat out vec3 paint;
flat out float relief;

void main() {
  vec4 particle = texelFetch(particles, gl_VertexID);
  vec3 center = (viewFromLayer * vec4(particle.xyz, 1.0)).xyz;
  float pixels = radius * focalLength / center.z;
  relief = reliefAt(pixels);
  paint = colorAt(placeOf(particle.w));
  // A square with the area of the sphere's disc.
  gl_PointSize = max(1.77 * pixels, 1.3);
  gl_Position = clipFromView(center - vec3(0.0, 0.0, 0.67 * radius));
}
