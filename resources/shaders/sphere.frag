#version 330 core
// A lit sphere.

#include "view.glsl"
#include "sphere_shade.glsl"

in vec2 offset;
flat in vec2 depthAndBulge;
flat in vec3 paint;
flat in float relief;
out vec4 color;

void main() {
  float rest = 1.0 - dot(offset, offset);
  if (rest < 0.0) {
    discard;
  }
  vec3 normal = vec3(offset, -sqrt(rest));
  gl_FragDepth = storedFromDepth(depthAndBulge.x + normal.z * depthAndBulge.y);
  color = litSphere(paint, normal, relief);
}
