#version 330 core
// The share of a pixel that a line covers. It makes its own depth test, so that it can show faintly through a solid.

#include "view.glsl"

uniform sampler2D solidDepth;
uniform float halfWidth;
uniform vec4 ink;
uniform float hiddenShare;
uniform float leadPixels;  // How far a line may lie behind a solid and still show.
in vec3 place;
flat in float span;
out vec4 color;

void main() {
  float cover = clamp(halfWidth + 0.5 - abs(place.y), 0.0, 1.0) *
                clamp(min(place.x + 0.5, span) - max(place.x - 0.5, 0.0), 0.0, 1.0);
  float lead = leadPixels / focalLength;
  float solid = depthFromStored(texelFetch(solidDepth, ivec2(gl_FragCoord.xy), 0).r);
  if (1.0 - lead > solid * place.z) {
    cover *= hiddenShare;
  }
  color = vec4(ink.rgb, 1.0) * (ink.a * cover);
}
