// The sky and the haze, which follow the sun, and how light becomes a pixel.

uniform vec3 zenith;
// What the air adds towards the sun.
uniform vec3 glow;

// Daylight on something that the share `sunny` of the sun reaches.
vec3 lightOn(vec3 normal, float sunny) {
  return SUNLIGHT * (sunny * max(dot(normal, SUN), 0.0)) + SKYLIGHT * (0.6 + 0.4 * normal.y);
}

vec3 hazeTowards(vec3 direction) {
  float sunward = 0.5 + 0.5 * dot(direction, SUN);
  sunward *= sunward;
  sunward *= sunward;
  return HAZE + glow * (sunward * (0.3 + 0.7 * sunward * sunward));
}

// Above the horizon, without the sun's disc.
vec3 skyTowards(vec3 direction) {
  float up = max(direction.y, 0.0);
  return mix(hazeTowards(direction), zenith, 1.2 * up / (up + 0.2));
}

// Bends what is brighter than the knee towards white, so that sunlit snow keeps its shape.
vec3 toneMapped(vec3 colour) {
  const float KNEE = 0.6;
  vec3 over = max(colour - KNEE, 0.0);
  return colour - over + over * inversesqrt(1.0 + over * over / ((1.0 - KNEE) * (1.0 - KNEE)));
}

// `sight` is from the eye to what has the colour.
vec3 throughAir(vec3 colour, vec3 sight) {
  float range = length(sight);
  float depth = range / hazeDistance;
  return toneMapped(mix(colour, hazeTowards(sight / range), 0.7 * depth * depth / (1.0 + depth * depth)));
}
