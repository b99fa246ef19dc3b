#version 330 core
// Sets a triangle, facing the eye, in front of each particle of a 3-D scene.

#include "colors.glsl"
#include "particles.glsl"
#include "view.glsl"
#include "sphere_shade.glsl"

uniform mat4 viewFromLayer;
uniform float radius;
uniform float leastPixels;  // A sphere is never drawn with a smaller radius.
out vec2 offset;            // From the centre, over the radius.
flat out vec2 depthAndBulge;
flat out vec3 paint;
flat out float relief;

void main() {
  vec4 particle = thisParticle();
  vec3 center = (viewFromLayer * vec4(particle.xyz, 1.0)).xyz;
  float drawn = max(radius, leastPixels * center.z / focalLength);
  depthAndBulge = center.z * vec2(1.0, drawn / length(center));
  relief = reliefAt(drawn * focalLength / center.z);
  paint = colorAt(placeOf(particle.w));
  offset = thisCorner();

  vec3 right = normalize(vec3(center.z, 0.0, -center.x));
  vec3 up = cross(normalize(center), right);
  bool ahead = center.z > nearest + 2.0 * drawn;
  gl_Position = ahead ? clipFromView(center + drawn * (offset.x * right + offset.y * up)) : vec4(2.0, 2.0, 2.0, 1.0);
}
