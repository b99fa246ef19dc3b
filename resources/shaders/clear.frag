#version 330 core
// A solid that can be seen through, and that shows most where it is seen edge on.

#include "view.glsl"

uniform sampler2D solidDepth;
uniform vec4 paint;
in vec3 point;
in vec3 outward;
out vec4 color;

void main() {
  vec3 normal = normalize(outward);
  float facing = abs(dot(normal, normalize(point)));
  float gloss = pow(max(dot(normal, normalize(kLamp - normalize(point))), 0.0), 60.0);
  bool hidden = gl_FragCoord.z > texelFetch(solidDepth, ivec2(gl_FragCoord.xy), 0).r;
  color = vec4(paint.rgb, 1.0) * (hidden ? 0.0 : 0.06 + 0.3 * pow(1.0 - facing, 3.0) + 0.2 * gloss);
}
