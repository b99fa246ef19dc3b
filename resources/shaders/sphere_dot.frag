#version 330 core
// It neither discards nor sets a depth, so that hidden fragments are never shaded.

#include "view.glsl"
#include "sphere_shade.glsl"

flat in vec3 paint;
flat in float relief;
out vec4 color;

void main() {
  vec2 offset = vec2(1.4, -1.4) * (gl_PointCoord - 0.5);
  color = litSphere(paint, vec3(offset, -sqrt(max(1.0 - dot(offset, offset), 0.0))), relief);
}
