// How a particle's sphere is lit. Where it faces the eye it has just the colour of the map. Needs view.glsl.

// The shading of spheres a few pixels wide would only make moire.
float reliefAt(float radiusInPixels) {
  return mix(0.3, 1.0, smoothstep(1.5, 7.0, radiusInPixels));
}

vec4 litSphere(vec3 paint, vec3 normal, float relief) {
  float light = 1.0 + 0.62 * (dot(normal, kLamp) + kLamp.z);
  float gloss = max(1.0 - 22.0 * (1.0 - dot(normal, kLampHalfway)), 0.0);
  vec3 lit = paint * max(light, 0.35) + 0.28 * gloss * gloss * gloss;
  return vec4(mix(paint, lit, relief), 0.0);
}
