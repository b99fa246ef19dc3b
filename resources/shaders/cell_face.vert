#version 330 core
// Four vertices for each CellFace, which is four texels.

#include "colors.glsl"
#include "view.glsl"

uniform usamplerBuffer records;
uniform mat4 viewFromWorld;
uniform bool inDecades;
uniform bool mixture;
uniform vec3 blue;
uniform vec3 green;
uniform vec3 red;
out vec2 place;
flat out vec3 paint;
flat out vec4 seams;  // At x = 0, y = 0, x = 1 and y = 1 of `place`.

// A face that is turned to the lamp has the legend's own colour, and none is much darker.
const float kDarkest = 0.72;
const float kFullyLit = 0.82;

// As mixtureColor in cell_colors.cpp.
vec3 mixtureColor(vec2 firstTwo) {
  vec3 shares = max(vec3(firstTwo, 1.0 - firstTwo.x - firstTwo.y), 0.0);
  return min(mat3(blue, green, red) * normalize(shares * vec3(shares.xy, sqrt(shares.z))), 1.0);
}

void main() {
  int corner = gl_VertexID & 3;
  int first = gl_VertexID - corner;
  vec4 a = uintBitsToFloat(texelFetch(records, first));
  vec4 b = uintBitsToFloat(texelFetch(records, first + 1));
  vec4 c = uintBitsToFloat(texelFetch(records, first + 2));
  uvec4 rest = texelFetch(records, first + 3);
  vec2 values = uintBitsToFloat(rest.xy);
  vec3 second = vec3(a.w, b.xy);
  vec3 third = vec3(b.zw, c.x);

  vec3 point = corner < 2 ? (corner == 0 ? a.xyz : second) : (corner == 2 ? third : c.yzw);
  gl_Position = clipFromView((viewFromWorld * vec4(point, 1.0)).xyz);
  place = vec2(corner == 1 || corner == 2, corner >= 2);
  seams = vec4((uvec4(rest.w) >> uvec4(16u, 17u, 18u, 19u)) & 1u);

  vec3 normal = mat3(viewFromWorld) * cross(third - a.xyz, c.yzw - second);
  float lit = clamp(dot(normal, kLamp) / (kFullyLit * length(normal) + 1e-30), 0.0, 1.0);
  float value = inDecades ? log2(max(values.x, 1e-37)) / log2(10.0) : values.x;
  paint = (mixture ? mixtureColor(values) : colorAt(placeOf(value))) * mix(kDarkest, 1.0, lit);
}
