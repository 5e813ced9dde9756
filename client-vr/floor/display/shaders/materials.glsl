// Each material as it looks from standing height. Places are in real metres.

uniform sampler2D noise;
uniform vec3 materialColours[7];

struct Skin {
  vec3 colour;
  vec2 bumps; // added to the normal
  float gloss;
  float rise; // from -1 to 1: where materials meet, the higher one wins
};

vec2 scatter(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334677u, 3812015801u);
  uint mixed = (bits.x ^ bits.y) * 1597334677u;
  mixed = (mixed ^ (mixed >> 15)) * 2246822519u;
  return vec2(uvec2(mixed, mixed >> 16) & 65535u) / 65535.0;
}

// The noise is turned by its span, so that the grids of different scales never line up.
vec4 waves(vec2 place, float span) {
  float turn = 40.0 * span;
  return textureLod(noise, mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * place / span, 0.0) - 0.5;
}

// Grains of a size, from -0.5 to 0.5, that fade where a pixel is larger than they are.
vec2 grains(vec2 place, float size, float pixel) {
  return (scatter(floor(place / size)) - 0.5) * min(size / pixel, 1.0);
}

Skin snow(vec2 place, float pixel, float packing) {
  vec4 drifts = waves(place, 1.3);
  vec4 crust = waves(place, 0.53);
  vec2 crystals = grains(place, 0.002, pixel);
  float glint = step(0.992, scatter(floor(place / 0.003)).y) * (1.0 - packing);
  vec3 colour = mix(materialColours[3], paint(200, 214, 234), packing);
  vec2 bumps = 0.25 * drifts.xy + 0.16 * crust.zw + 0.09 * crystals;
  return Skin(colour * (1.0 + 0.3 * glint), bumps * (1.0 - 0.5 * packing), 0.05, 3.0 * crust.y);
}

Skin sand(vec2 place, float pixel, float packing) {
  vec4 broad = waves(place, 1.7);
  vec2 grit = grains(place, 0.0015, pixel);
  float phase = dot(place, vec2(62.0, 30.0)) + 16.0 * broad.x + 2.0 * broad.z;
  float ripples = sin(phase + 0.4 * sin(phase)) * (1.0 - min(4.0 * packing, 1.0));
  vec3 colour = materialColours[2] * (1.0 + 0.2 * broad.y + 0.4 * grit.x - 0.25 * packing);
  return Skin(colour, vec2(0.04, 0.02) * ripples + 0.2 * grit, 0.0, 2.0 * broad.w - 0.3);
}

// Of stones that lie at random in the cells of a grid, the one on top.
Skin gravel(vec2 place, float packing) {
  vec2 at = place / 0.013 + 1.3 * waves(place, 0.23).zw;
  vec2 corner = floor(at - 0.5);
  vec2 off = vec2(0.0);
  vec2 kind = vec2(0.0);
  float top = -1.0;
  for (int i = 0; i < 4; i++) {
    vec2 cell = corner + vec2(i & 1, i >> 1);
    vec2 chance = scatter(cell);
    vec2 away = at - cell - 0.2 - 0.6 * chance;
    float height = 1.0 - dot(away, away) * (1.9 + 1.6 * fract(37.0 * chance.x));
    if (height > top) {
      top = height;
      off = away;
      kind = fract(chance * 91.0);
    }
  }
  float pressed = min(2.5 * packing, 1.0); // turned stones show their damp side
  vec3 tone = (0.7 + 0.7 * kind.x) * mix(vec3(0.92, 1.0, 1.1), vec3(1.14, 1.0, 0.84), kind.y);
  vec3 colour = materialColours[5] * tone * mix(0.35, 1.1, smoothstep(-0.35, 0.4, top));
  return Skin(colour * (1.0 - 0.55 * pressed), off * (0.9 - 0.5 * pressed), 0.08, top - 0.4);
}

Skin mud(vec2 place, float packing) {
  vec4 broad = waves(place, 1.1);
  vec4 clods = waves(place, 0.3);
  float wet = max(smoothstep(0.04, 0.16, broad.y + 0.3 * clods.y) * 0.5, min(1.5 * packing, 1.0));
  vec3 colour = materialColours[4] * (2.3 - 1.1 * wet + 0.9 * clods.z);
  return Skin(colour, (0.8 * clods.zw + 0.4 * broad.zw) * (1.0 - 0.8 * wet), 0.3 + 0.7 * wet,
              2.0 * clods.x - 0.3);
}

// Blades are noise drawn out in three directions.
Skin grass(vec2 place, float packing) {
  vec4 broad = waves(place, 1.5);
  vec2 at = place + 0.06 * waves(place, 2.1).xy;
  vec3 blades = vec3(waves(at * mat2(1.0, 0.03, -0.2, 0.16), 0.17).w,
                     waves(at * mat2(0.5, 0.14, -0.87, 0.08), 0.16).w,
                     waves(at * mat2(0.5, -0.14, 0.87, 0.08), 0.15).w);
  float top = max(blades.x, max(blades.y, blades.z));
  vec3 colour = materialColours[0] * (1.0 + vec3(0.7, 0.4, 0.2) * broad.y);
  colour *= mix(clamp(0.5 + 4.5 * top, 0.25, 1.7), 0.55, 0.7 * min(2.0 * packing, 1.0));
  return Skin(colour, 0.9 * blades.xy * (1.0 - 0.7 * packing), 0.05, 5.0 * top - 0.2);
}

Skin rock(vec2 place, float pixel) {
  vec4 broad = waves(place, 2.3);
  vec4 close = waves(place, 0.4);
  float crack = smoothstep(0.0, 0.008, abs(broad.x + 0.06 * close.y));
  float speckle = grains(place, 0.0025, pixel).x;
  vec3 colour = materialColours[1] * (1.1 + 0.7 * broad.z + 0.5 * close.w + 0.3 * speckle);
  return Skin(colour * (0.5 + 0.5 * crack), 0.6 * broad.yz + 0.5 * close.zw, 0.1, 3.0 * broad.z);
}

Skin dirt(vec2 place, float pixel, float packing) {
  vec4 broad = waves(place, 1.2);
  vec4 crumbs = waves(place, 0.21);
  vec2 grit = grains(place, 0.002, pixel);
  vec3 colour = materialColours[6] * (1.15 + 0.5 * broad.y + 0.6 * crumbs.w + 0.3 * grit.x);
  vec2 bumps = (0.9 * crumbs.zw + 0.2 * grit) * (1.0 - 0.8 * packing);
  return Skin(colour * (1.0 - 0.4 * packing), bumps, 0.0, 3.0 * crumbs.y);
}

void blend(inout Skin sum, Skin skin, float weight) {
  float share = pow(weight * max(1.0 + 0.7 * skin.rise, 0.1), 6.0) + 1e-20;
  sum = Skin(sum.colour + share * skin.colour, sum.bumps + share * skin.bumps,
             sum.gloss + share * skin.gloss, sum.rise + share);
}

// `a` is the weights of grass, rock, sand and snow; `b` of mud, gravel and dirt, then the packing.
Skin skinOf(vec2 place, float pixel, vec4 a, vec4 b) {
  Skin sum = Skin(vec3(0.0), vec2(0.0), 0.0, 1e-24);
  if (a.x > 0.0) blend(sum, grass(place, b.w), a.x);
  if (a.y > 0.0) blend(sum, rock(place, pixel), a.y);
  if (a.z > 0.0) blend(sum, sand(place, pixel, b.w), a.z);
  if (a.w > 0.0) blend(sum, snow(place, pixel, b.w), a.w);
  if (b.x > 0.0) blend(sum, mud(place, b.w), b.x);
  if (b.y > 0.0) blend(sum, gravel(place, b.w), b.y);
  if (b.z > 0.0) blend(sum, dirt(place, pixel, b.w), b.z);
  return Skin(sum.colour / sum.rise, sum.bumps / sum.rise, sum.gloss / sum.rise, 0.0);
}
