#version 330 core
// Colours a scalar field.

uniform sampler2D field;
uniform sampler2D colors;
uniform vec2 texelsPerPixel;
uniform vec2 texelAtOrigin;
uniform float inverseTop;
uniform bool logarithmic;
uniform vec2 slopeAndOffset;  // From the value over the top, or its log2, to a place on the colour map.
out vec4 color;

void main() {
  vec2 size = vec2(textureSize(field, 0));
  vec2 texel = gl_FragCoord.xy * texelsPerPixel + texelAtOrigin;
  float value = textureLod(field, texel / size, 0.0).r * inverseTop;

  // While the view moves ahead of its frames, the field fades to zero past the edge of what is known.
  vec2 beyond = max(-texel, texel - size);
  value *= clamp(1.5 - 0.5 * max(beyond.x, beyond.y), 0.0, 1.0);

  if (logarithmic) {
    value = log2(max(abs(value), 1e-37));
  }
  float place = clamp(value * slopeAndOffset.x + slopeAndOffset.y, 0.0, 1.0);
  color = texelFetch(colors, ivec2(place * float(textureSize(colors, 0).x - 1) + 0.5, 0), 0);
}
