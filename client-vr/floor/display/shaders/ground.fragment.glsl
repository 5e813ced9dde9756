// The ground from straight above, under a low light that throws prints into relief. Lengths are
// real metres, along the world's axes from the textures' corner.

uniform sampler2D heights, paintA, paintB;
uniform mat3 floorToPlace; // from shares of the floor
uniform vec3 extent;       // of the textures, and then of a cell
uniform vec3 light;        // east, south and up
uniform float waterLevel, brightness;

in vec3 onFloor;
out vec4 fragment;

const int SHADOW_STEPS = 10;
const float SHADOW_REACH = 0.16;
const float HOLLOW_REACH = 0.03;
// Seen from above, a slope looks gentler than it is.
const float STEEPENING = 1.6;

float heightAt(vec2 place) {
  return textureLod(heights, place / extent.xy, 0.0).r;
}

vec2 slopeAt(vec2 place) {
  vec2 by = vec2(0.75 * extent.z, 0.0);
  return vec2(heightAt(place + by) - heightAt(place - by),
              heightAt(place + by.yx) - heightAt(place - by.yx)) / (2.0 * by.x);
}

// How much of the light clears the ground that lies toward it.
float litShare(vec2 place, float height) {
  float level = max(length(light.xy), 0.01);
  float horizon = -1.0;
  for (int i = 1; i <= SHADOW_STEPS; i++) {
    float share = float(i) / float(SHADOW_STEPS);
    float range = SHADOW_REACH * share * (0.15 + 0.85 * share);
    horizon = max(horizon, (heightAt(place + range * light.xy / level) - height) / range);
  }
  return smoothstep(1.35, 0.6, horizon * level / light.z);
}

// From -1 on a crest to 1 in a pit. Opposite sides cancel, so a plain slope is 0.
float hollowAt(vec2 place, float height) {
  float around = 0.0;
  for (int i = 0; i < 8; i++) {
    float angle = 0.7854 * float(i) + 0.3;
    around += heightAt(place + HOLLOW_REACH * ((i & 1) == 0 ? 0.55 : 1.3) * vec2(cos(angle), sin(angle)));
  }
  float depth = around / 8.0 - height;
  return depth / (abs(depth) + 0.005);
}

vec3 lit(Skin skin, vec2 place, float height) {
  vec3 normal = normalize(vec3(skin.bumps - STEEPENING * slopeAt(place), 1.0));
  float sun = litShare(place, height);
  float hollow = hollowAt(place, height);
  float open = 1.0 - (hollow > 0.0 ? 0.3 : 0.08) * hollow;
  // The far wall of a print throws light back into its shadow, and shows the tread there.
  float thrown = (1.0 - sun) * clamp(0.6 + 1.1 * dot(normal.xy, light.xy), 0.1, 1.2) * normal.z;
  // Level ground is as bright under any height of the light.
  float direct = min(max(dot(normal, light), 0.0) / light.z, 1.6) * sun;
  vec3 sky = vec3(0.26, 0.31, 0.41) + 0.36 * thrown;
  vec3 colour = skin.colour * (vec3(0.66, 0.60, 0.50) * direct + sky * open);
  float shine = pow(max(dot(normal, normalize(light + vec3(0.0, 0.0, 1.0))), 0.0), 40.0);
  return colour + 0.3 * skin.gloss * shine * sun;
}

void main() {
  vec2 share = onFloor.xy / onFloor.z;
  vec2 place = (floorToPlace * vec3(share, 1.0)).xy;
  float pixel = length(fwidth(place)) * 0.7;
  vec2 inside = min(share, 1.0 - share) / fwidth(share);
  vec2 known = min(place, extent.xy - place);
  float cover = clamp(min(inside.x, inside.y) + 0.5, 0.0, 1.0);
  fragment = vec4(0.0, 0.0, 0.0, 1.0);
  if (onFloor.z <= 0.0 || cover == 0.0 || min(known.x, known.y) < -2.0 * extent.z) return;

  float height = heightAt(place);
  vec2 texel = place / extent.xy;
  Skin skin = skinOf(place, pixel, textureLod(paintA, texel, 0.0), textureLod(paintB, texel, 0.0));
  vec3 colour = lit(skin, place, height);
  float depth = max(waterLevel - height, 0.0);
  vec3 water = mix(SHALLOWS, DEEPS, depth / (depth + 4.0));
  colour = mix(colour, water, smoothstep(0.0, 0.002, depth) * (0.3 + 0.45 * depth / (depth + 0.2)));
  fragment.rgb = linear(colour * brightness) * cover;
}
