// Light and air, shared by everything drawn. The scene's x is east, y up and z south.
// Colours are mixed as squares of their sRGB values, which is near enough to linear, and cheap.

// SUN is the way to the sun, of length 1.
#ifdef MOVABLE_SUN
uniform vec3 sun, sunlight, skylight, haze;
#define SUN sun
#define SUNLIGHT sunlight
#define SKYLIGHT skylight
#define HAZE haze
#else
const vec3 SUN = vec3(-0.7344, 0.5906, 0.3344);
const vec3 SUNLIGHT = vec3(1.30, 1.19, 1.00);
const vec3 SKYLIGHT = vec3(0.33, 0.41, 0.55);
const vec3 HAZE = vec3(0.66, 0.76, 0.87);
#endif

uniform float hazeDistance;

vec3 paint(int red, int green, int blue) {
  vec3 colour = vec3(red, green, blue) / 255.0;
  return colour * colour;
}

vec3 daylight(vec3 normal) {
  return SUNLIGHT * max(dot(normal, SUN), 0.0) + SKYLIGHT * (0.6 + 0.4 * normal.y);
}

vec3 throughHaze(vec3 colour, float range) {
  float depth = range / hazeDistance;
  return mix(colour, HAZE, 0.7 * depth * depth / (1.0 + depth * depth));
}

vec4 onScreen(vec3 colour) {
  return vec4(sqrt(colour), 1.0);
}
