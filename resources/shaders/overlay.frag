#version 330 core
// Copies a painted image pixel for pixel, so that it stays sharp at any scale.

uniform sampler2D image;
uniform vec2 topLeft;  // In the coordinates of gl_FragCoord.
out vec4 color;

void main() {
  color = texelFetch(image, ivec2((gl_FragCoord.xy - topLeft) * vec2(1.0, -1.0)), 0);
}
