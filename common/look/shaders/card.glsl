// Blends the four views that a card shows. These three are a CardCorner's, of views.glsl.

flat in vec4 views;
in vec4 inLower;
in vec4 inUpper;

// Both are multiplied by the cover, the colour's alpha, so that their levels average rightly.
struct Texel {
  vec4 colour, relief;
};

// The program that includes this defines it. `at` runs from 0 to 1 across the card's sheet of views.
Texel readSheet(vec2 at);

void addView(vec2 offset, vec2 seen, float weight, inout Texel sum) {
  const vec2 VIEWS = vec2(VIEWS_ROUND, VIEWS_UP);
  if (weight <= 0.0 || max(abs(seen.x), abs(seen.y)) > 1.0) return;
  Texel texel = readSheet((mod(views.xy + offset, VIEWS) + 0.5 + 0.49 * seen) / VIEWS);
  sum.colour += weight * texel.colour;
  sum.relief += weight * texel.relief;
}

Texel blendViews() {
  Texel sum = Texel(vec4(0.0), vec4(0.0));
  vec2 next = views.zw, own = 1.0 - next;
  addView(vec2(0, 0), inLower.xy, own.x * own.y, sum);
  addView(vec2(1, 0), inLower.zw, next.x * own.y, sum);
  addView(vec2(0, 1), inUpper.xy, own.x * next.y, sum);
  addView(vec2(1, 1), inUpper.zw, next.x * next.y, sum);
  return sum;
}

// The functions below take a texel that has some cover.
vec3 albedoOf(Texel texel) {
  vec3 colour = texel.colour.rgb / texel.colour.a;
  return colour * colour;
}

// From -1 to 1: the normal along the mesh's axes, and then how far in front of the card.
vec4 reliefOf(Texel texel) {
  return 2.0 * texel.relief / texel.colour.a - 1.0;
}

// `turn` is the cosine and sine of the object's.
vec3 turnedNormalOf(Texel texel, vec2 turn) {
  vec3 own = reliefOf(texel).xyz;
  return normalize(vec3(turn.x * own.x - turn.y * own.z, own.y, turn.y * own.x + turn.x * own.z) + 1e-4);
}
