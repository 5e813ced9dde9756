// How the ground lies at a fragment, from its patch's pages.

// Slope east, slope south, metres above the water, and how hollow it is (or VOID_MARK).
uniform sampler2D shading;
// A ShadePage's darkness.
uniform sampler2D shade;
// The same of the level above, and where this patch begins in those pages; negative if there is none.
uniform sampler2D parentShading;
uniform sampler2D parentShade;
uniform vec2 inParent;
uniform float exaggeration;
uniform int level;

in vec3 point;
// From the eye. Unlike `point`, it is exact close up however far that is from the world's corner.
in vec3 sight;
// In the page's samples.
in vec2 index;
in float sunk;
// From 0 to 1, where it is to look just as the level above does.
in float coarseness;

struct Lie {
  // Metres of rise for each metre east and south.
  vec2 slope;
  // In the scene.
  vec3 normal;
  float aboveWater;
  float hollow;
  // The share of the sun that gets over the hills.
  float sunny;
  bool isVoid;
};

Lie lieHere() {
  vec2 inPage = (index + 0.5) / float(TILE + 1);
  vec4 ground = texture(shading, inPage);
  bool isVoid = sunk > 0.02 || ground.w > VOID_MARK / 2.0;
  float dark = smoothstep(0.5, 1.0, texture(shade, inPage).r);
  vec2 above = (inParent + 0.5 * index + 0.5) / float(TILE + 1);
  vec4 coarse = texture(parentShading, above);
  if (coarse.w <= 1.0) ground = mix(ground, coarse, coarseness);
  dark = mix(dark, smoothstep(0.5, 1.0, texture(parentShade, above).r), coarseness);
  vec3 normal = normalize(vec3(-ground.x * exaggeration, 1.0, -ground.y * exaggeration));
  return Lie(ground.xy, normal, ground.z, clamp(ground.w * exaggeration, -1.0, 1.0), 1.0 - dark, isVoid);
}

// A coarse sample's slope spans crests and gullies, whose two sides cancel. Its hollowness says how
// much: with that, the mean grade of real mountains holds for two levels, and then falls slowly.
float gradeIn(sampler2D page, int pageLevel, vec2 at) {
  ivec2 first = clamp(ivec2(at), 0, TILE - 1);
  vec4 corners;
  for (int corner = 0; corner < 4; corner++) {
    vec4 ground = texelFetch(page, first + ivec2(corner & 1, corner >> 1), 0);
    float lost = ground.w > 1.0 ? 0.0 : min(0.5 * float(pageLevel), 1.0) * ground.w * ground.w;
    corners[corner] = sqrt(dot(ground.xy, ground.xy) + lost);
  }
  vec2 share = clamp(at - vec2(first), 0.0, 1.0);
  vec2 sides = mix(corners.xy, corners.zw, share.y);
  return mix(sides.x, sides.y, share.x);
}

// In percent.
float gradeHere() {
  float coarse = gradeIn(parentShading, level + 1, inParent + 0.5 * index);
  return 100.0 * mix(gradeIn(shading, level, index), coarse, coarseness);
}

// How much of the pixel is under water.
float wetness(Lie lie) {
  return isWet ? clamp(0.5 - lie.aboveWater / max(fwidth(lie.aboveWater), 1e-9), 0.0, 1.0) : 0.0;
}
