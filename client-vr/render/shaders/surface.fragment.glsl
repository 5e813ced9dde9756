uniform float noiseSpan;
uniform float shoreHeight;
// How much the ground shows a texture finer than its cells, for someone who stands on it.
uniform float closeGrain;
// The centres and radii of the spheres that mark the ground, and their colours.
uniform vec4 reaches[MOST_REACHES];
uniform vec3 reachColours[MOST_REACHES];
uniform int reachCount;

in vec3 point;
in vec3 spot;
in vec2 inPage;
in float sunk;
flat in ivec4 source;
out vec4 fragment;

vec4 weightsOf(int page, ivec2 index) {
  return vec4((ivec4(sampleOf(page, index)) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}

vec4 paintOn(int page) {
  if (page < 0) return vec4(0.0);
  ivec2 at = clamp(ivec2(inPage), 0, TILE - 1);
  vec2 share = clamp(inPage - vec2(at), 0.0, 1.0);
  return mix(mix(weightsOf(page, at), weightsOf(page, at + ivec2(1, 0)), share.x),
             mix(weightsOf(page, at + ivec2(0, 1)), weightsOf(page, at + 1), share.x), share.y);
}

// A sphere casts a soft shadow straight down, and draws a ring where it meets the ground: between
// them they tell how high the hand is.
vec3 withReaches(vec3 colour, float range) {
  float pixel = range * pixelAngle;
  for (int i = 0; i < reachCount; i++) {
    vec3 away = (point - reaches[i].xyz) / reaches[i].w;
    float below = smoothstep(-0.5, -1.0, away.y) / (1.0 - 0.2 * min(away.y, 0.0));
    colour *= 1.0 - 0.45 * below * smoothstep(1.1, 0.6, length(away.xz));
    float outside = (length(away) - 1.0) * reaches[i].w / pixel;
    float ring = clamp(1.6 - abs(outside), 0.0, 1.0);
    colour = mix(colour, reachColours[i], max(0.85 * ring, outside < 0.0 ? 0.07 : 0.0));
  }
  return colour;
}

void main() {
  Lie lie = lieAt(source.x, source.w, inPage);
  vec4 broad = texture(noise, spot.xz / noiseSpan) - 0.5;
  vec4 fine = texture(noise, spot.zx / noiseSpan * 5.3) - 0.5;
  fine += 0.7 * (texture(noise, spot.xz / noiseSpan * 19.0) - 0.5);
  vec4 grain = vec4(broad.xy, 0.6 * broad.z + 0.6 * fine.z, fine.w);

  float hollow = clamp(lie.hollow * exaggeration, -1.0, 1.0);
  float altitude = (lie.height - shoreHeight) / relief;
  float steepness = 1.0 - inversesqrt(1.0 + dot(lie.slope, lie.slope) * exaggeration);
  vec3 land = landColour(altitude, steepness, hollow, grain) * (1.0 + 0.22 * grain.w);
  Coat coat = Coat(land, fine.zw * 1.5 * min(steepness, 0.4), 0.0);
#ifdef PAINTED
  vec3 inCells = spot / sqrt(cell.x * cell.y);
  vec4 grit = texture(noise, inCells.xz / 53.0) - 0.5;
  coat = withPaint(coat, paintOn(source.y), paintOn(source.z), inCells, grain, grit);
#endif
  if (closeGrain > 0.0) coat.colour *= 1.0 + closeGrain * (texture(noise, spot.xz / 9.0).w - 0.5);
  vec3 normal = normalize(normalOf(lie) + vec3(coat.bumps.x, 0.0, coat.bumps.y));
  vec3 colour = coat.colour * daylight(normal) * (1.0 - 0.35 * hollow);

  vec3 sight = compassed(point - eye);
  float range = distance(point, eye);
  float glancing = 1.0 + dot(normal, sight);
  colour = mix(colour, HAZE, coat.gloss * (0.02 + 0.2 * glancing * glancing));
  float shore = clamp(0.5 + (water - lie.height) / max(fwidth(lie.height), 1e-6), 0.0, 1.0);
  if (isWet) {
    colour = mix(colour, waterColour(colour, max(water - lie.height, 0.0), sight, grain), shore);
  }
  if (sunk > 0.02) colour = paint(62, 60, 62) * (1.5 - 0.5 * sunk);

  fragment = vec4(linear(withReaches(throughHaze(colour, range), range)), 1.0);
}
