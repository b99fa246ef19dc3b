#version 330 core
// Each face draws its own half of the line between two cells.

uniform float edgeWidth;  // Pixels.
uniform float edgeInk;
uniform float seamInk;
in vec2 place;
flat in vec3 paint;
flat in vec4 seams;
out vec4 color;

void main() {
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 span = inversesqrt(across * across + down * down + 1e-12);  // The face's, in pixels.
  vec4 pixels = vec4(place, 1.0 - place) * span.xyxy;
  vec4 cover = clamp(0.5 * edgeWidth + 0.5 - pixels, 0.0, 1.0);
  // Edges that crowd together would darken the colours and make moire.
  vec4 ink = edgeInk * cover * smoothstep(2.5, 14.0, span / edgeWidth).xyxy;
  ink = max(ink, seamInk * seams * smoothstep(0.5, 4.0, span / edgeWidth).xyxy *
                      clamp(edgeWidth + 0.5 - pixels, 0.0, 1.0));
  color = vec4(paint * (1.0 - max(max(ink.x, ink.y), max(ink.z, ink.w))), 0.0);
}
