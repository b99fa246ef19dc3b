#version 330 core
// A field's slices and haze, from front to back. Both are clearest where the field is weakest.

#include "view.glsl"
#include "colors.glsl"

uniform sampler2D solidDepth;
uniform sampler3D acrossX;
uniform sampler3D acrossY;
uniform sampler3D acrossZ;
uniform sampler3D haze;
uniform vec3 slopes[4];  // From a point to its place in each of those.
uniform vec3 offsets[4];
uniform vec3 planes;  // Where each slice crosses its axis; negative for none.
uniform vec3 eye;
uniform vec3 corner;  // The box runs from zero to here.
uniform mat4 worldFromView;
uniform float diagonal;
uniform bool isSigned;
uniform float stride;
uniform float density;  // Of the haze at the top of the scale.
out vec4 color;

const float kNever = 1e9;

float strengthAt(float place) {
  return isSigned ? abs(2.0 * place - 1.0) : place;
}

// The slice's colour times its cover, and how far along the ray it lies.
vec4 meetSlice(sampler3D values, int axis, vec3 way, float far, out float along) {
  along = (planes[axis] - eye[axis]) / way[axis];
  vec3 point = eye + along * way;
  vec3 pixelsInside = min(point, corner - point) / max(fwidth(point), 1e-9);
  pixelsInside[axis] = 1.0;
  float cover = clamp(min(pixelsInside.x, min(pixelsInside.y, pixelsInside.z)) + 0.5, 0.0, 1.0);
  if (!(planes[axis] >= 0.0 && along > 0.0 && along < far && cover > 0.0)) {
    along = kNever;
    return vec4(0.0);
  }
  float place = placeOf(textureLod(values, point * slopes[axis] + offsets[axis], 0.0).r);
  return vec4(colorAt(place), 1.0) * (cover * mix(0.55, 1.0, smoothstep(0.0, 0.5, strengthAt(place))));
}

void addHaze(vec3 way, float from, float to) {
  int steps = density > 0.0 && to > from ? int(ceil((to - from) / stride)) : 0;
  float piece = (to - from) / float(max(steps, 1));
  for (int index = 0; index < steps && color.a < 0.99; ++index) {
    vec3 point = eye + (from + (float(index) + 0.5) * piece) * way;
    float place = placeOf(textureLod(haze, point * slopes[3] + offsets[3], 0.0).r);
    float strength = strengthAt(place);
    float depth = density * piece * strength * strength * strength;
    color += (1.0 - color.a) * depth / (1.0 + depth) * vec4(colorAt(place), 1.0);
  }
}

void main() {
  vec3 ray = rayThrough(gl_FragCoord.xy);
  vec3 way = normalize(mat3(worldFromView) * ray);
  way += vec3(equal(way, vec3(0.0))) * 1e-9;
  float solid = min(depthFromStored(texelFetch(solidDepth, ivec2(gl_FragCoord.xy), 0).r) * length(ray) / diagonal, kNever);
  vec3 entries = min(-eye / way, (corner - eye) / way);
  vec3 exits = max(-eye / way, (corner - eye) / way);
  float near = max(max(entries.x, entries.y), max(entries.z, 0.0));
  float far = min(min(exits.x, exits.y), min(exits.z, solid));

  vec3 alongs;
  vec4 onX = meetSlice(acrossX, 0, way, solid, alongs.x);
  vec4 onY = meetSlice(acrossY, 1, way, solid, alongs.y);
  vec4 onZ = meetSlice(acrossZ, 2, way, solid, alongs.z);
  color = vec4(0.0);
  for (int met = 0; met < 4; ++met) {
    float next = min(alongs.x, min(alongs.y, alongs.z));
    addHaze(way, near, min(next, far));
    if (next == kNever) {
      break;
    }
    vec3 which = next == alongs.x ? vec3(1, 0, 0) : (next == alongs.y ? vec3(0, 1, 0) : vec3(0, 0, 1));
    color += (1.0 - color.a) * (which.x * onX + which.y * onY + which.z * onZ);
    alongs = max(alongs, which * kNever);
    near = max(near, next);
  }
}
