#version 330 core
// An instance for each rectangle, drawn as a strip of four vertices.

layout(location = 0) in vec4 rectangle;  // Left, top, right, bottom; pixels from the top left.
uniform vec2 canvasSize;

void main() {
  vec2 pixel = mix(rectangle.xy, rectangle.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4((2.0 * pixel / canvasSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
