#version 330 core
// Each face draws its own half of the line between two cells.

uniform float edgeWidth;  // Pixels.
uniform float edgeInk;
in vec2 place;
flat in vec3 paint;
out vec4 color;

void main() {
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 span = inversesqrt(across * across + down * down + 1e-12);  // The face's, in pixels.
  vec2 cover = clamp(0.5 * edgeWidth + 0.5 - min(place, 1.0 - place) * span, 0.0, 1.0);
  // Edges that crowd together would darken the colours and make moire.
  cover *= smoothstep(2.5, 14.0, span / edgeWidth);
  color = vec4(paint * (1.0 - edgeInk * max(cover.x, cover.y)), 0.0);
}
