#version 330 core
// The mean of the square of finer pixels that makes up each pixel.

uniform sampler2D fine;
uniform int samples;  // Each way.
out vec4 color;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * samples;
  vec3 sum = vec3(0.0);
  for (int y = 0; y < samples; ++y) {
    for (int x = 0; x < samples; ++x) {
      sum += texelFetch(fine, first + ivec2(x, y), 0).rgb;
    }
  }
  color = vec4(sum / float(samples * samples), 1.0);
}
