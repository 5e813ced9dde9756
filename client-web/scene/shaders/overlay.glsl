// A planner's overlays. A box is west, north, width and height, and has no width if it is unused.

// Walking time, in units of which the bands end at 1, 2 and 4; and whether it is known.
uniform sampler2D reach;
uniform vec4 reachBox;
uniform vec3 reachColours[3];
uniform bool showsSlope;
// A class's colour, and the grade at which it begins.
uniform vec4 slopeClasses[SLOPE_CLASS_COUNT];
// How much of a texel is in a forbidden zone, and in a weighted one.
uniform sampler2D zones;
uniform vec4 zonesBox;
uniform vec3 zoneColours[2];

const float TINT = 0.6;

// How many pixels `value` lies above `mark`.
float pixelsAbove(float value, float mark) {
  return (value - mark) / max(fwidth(value), 1e-6);
}

vec3 withReach(vec3 ground, vec3 light, vec2 place) {
  vec2 texel = texture(reach, (place - reachBox.xy) / reachBox.zw).rg;
  // The mean of the known samples alone, so that no bands crowd along a shore or a zone.
  float time = texel.r / max(texel.g, 1e-3);
  vec3 colour = ground;
  for (int band = 2; band >= 0; band--) {
    float beyond = pixelsAbove(time, float(1 << band));
    colour = mix(colour, mix(ground, reachColours[band] * light, TINT), clamp(0.5 - beyond, 0.0, 1.0));
    colour = mix(colour, 0.25 * reachColours[band], 0.8 * line(beyond, 1.2));
  }
  return mix(ground, colour, clamp(0.5 + pixelsAbove(texel.g, 0.5), 0.0, 1.0));
}

// `grade` is in percent.
vec3 withSlope(vec3 ground, vec3 light, float grade) {
  vec3 colour = ground;
  for (int index = 0; index < SLOPE_CLASS_COUNT; index++) {
    float within = clamp(0.5 + pixelsAbove(grade, slopeClasses[index].a), 0.0, 1.0);
    colour = mix(colour, mix(ground, slopeClasses[index].rgb * light, 0.8), within);
  }
  return colour;
}

vec3 withZones(vec3 colour, vec2 place) {
  vec2 inBox = (place - zonesBox.xy) / zonesBox.zw;
  // From afar the zones blur into the texture's edge, which would repeat all across the world.
  vec2 cover = texture(zones, inBox).rg * float(inBox == clamp(inBox, 0.0, 1.0));
  float stripe = step(0.6, fract((gl_FragCoord.x + gl_FragCoord.y) / 12.0));
  for (int kind = 1; kind >= 0; kind--) {
    float inside = pixelsAbove(cover[kind], 0.5);
    colour = mix(colour, zoneColours[kind], clamp(0.5 + inside, 0.0, 1.0) * (0.25 + 0.45 * stripe));
    colour = mix(colour, vec3(0.85), line(inside, 0.6));
  }
  return colour;
}

vec3 withOverlay(vec3 colour, Lie lie) {
#ifdef OVERLAID
  // It shades the tints, so that the relief shows through them.
  vec3 light = vec3(0.35 + 0.65 * daylight(lie.normal).g);
  if (reachBox.z > 0.0) colour = withReach(colour, light, point.xz);
  if (showsSlope) colour = withSlope(colour, light, gradeHere());
  if (zonesBox.z > 0.0) colour = withZones(colour, point.xz);
#endif
  return colour;
}
