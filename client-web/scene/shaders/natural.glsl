// The ground as it would look.

uniform sampler2D noise;
uniform float noiseSpan;
uniform float shoreHeight;
// The weights of grass, rock, sand and snow, and of mud, gravel and dirt.
uniform sampler2D paintA;
uniform sampler2D paintB;
// Which of the two has any paint on this patch.
uniform bvec2 isPainted;

// As withPaint takes them.
struct Weights {
  vec4 a;
  vec4 b;
};

Weights paintHere() {
#ifdef PAINTED
  // A page of paint has a border of one sample.
  vec2 inPaint = (index + 1.5) / float(TILE + 3);
  return Weights(isPainted.x ? texture(paintA, inPaint) : vec4(0.0), isPainted.y ? texture(paintB, inPaint) : vec4(0.0));
#else
  return Weights(vec4(0.0), vec4(0.0));
#endif
}

#ifdef FULL
Nature sharpened(Nature nature, float by) {
  vec3 shares = vec3(nature.rock, nature.snow, nature.sand);
  shares = mix(shares, smoothstep(0.38, 0.62, shares), by);
  return Nature(nature.wooded, nature.heath, shares.x, shares.y, shares.z);
}

// Of grass, rock, sand and snow.
vec4 sharesOf(Nature nature) {
  vec2 beneath = vec2(1.0 - nature.rock, nature.rock) * (1.0 - nature.snow) * (1.0 - nature.sand);
  return vec4(beneath, nature.sand, nature.snow * (1.0 - nature.sand));
}

// Gives each material its own texture, and returns the bumps of them all.
vec3 addTextures(inout vec3 colour, Spot spot, Texture soil, Nature nature, Weights painted) {
  vec4 a = painted.a * painted.a;
  vec3 b = painted.b.xyz * painted.b.xyz;
  float bare = max(1.0 - dot(painted.a, vec4(1.0)) - dot(painted.b.xyz, vec3(1.0)), 0.0);
  a += bare * bare * sharesOf(nature);
  float total = dot(a, vec4(1.0)) + dot(b, vec3(1.0));
  a /= total;
  b /= total;

  Texture close = Texture(0.0, 0.0, vec3(0.0));
  float choice = smoothstep(-0.04, 0.04, textureLod(noise, point.xz / 23.0, 2.0).y - 0.5);
  addCloseTexture(close, a.x, spot, GRASS, 1.0, choice);
  addCloseTexture(close, 0.9 * a.z, spot, SAND, 1.0, choice);
  addCloseTexture(close, b.y + 0.25 * b.z, spot, PEBBLES, 0.5, choice);
  Texture rock = Texture(0.0, 0.0, vec3(0.0));
  if (a.y > 0.0) rock = fractalTexture(spot, ROCK);

  // Grass is yellower where it is thin, and darker where it is lush.
  vec3 tone = a.x * (vec3(0.6, 0.3, 0.2) * soil.height + 0.45 * soil.tone);
  tone += a.y * (0.85 * rock.tone + vec3(0.25, 0.1, -0.1) * soil.height) + (1.1 - 0.7 * a.z - 0.4 * b.y) * close.tone;
  tone += (0.14 * a.z + 0.04 * a.w + 0.6 * (b.x + b.y + b.z)) * soil.tone;
  // Among the blades there is earth and straw, which are lost from afar.
  float near = smoothstep(0.5, 0.02, pixelAngle * length(sight));
  colour = mix(colour, paint(124, 122, 78), 0.22 * near * a.x);
  colour *= max(1.0 + tone, 0.15);
  float roughness = dot(a, vec4(0.55, 0.0, 0.2, 0.3)) + dot(b, vec3(0.3, 0.5, 0.6));
  return (1.0 - 0.8 * painted.b.w) * (roughness * soil.bumps + 1.5 * a.y * rock.bumps + 1.2 * close.bumps);
}
#endif

vec3 colourOf(Lie lie) {
  vec4 broad = texture(noise, point.xz / noiseSpan) - 0.5;
  vec4 fine = texture(noise, point.zx / noiseSpan * 5.3) - 0.5;
  float wet = wetness(lie);
#ifdef FULL
  Spot spot = spotOn(lie.aboveWater < 0.0 && isWet ? vec3(0.0, 1.0, 0.0) : lie.normal);
  Texture soil = fractalTexture(spot, SOIL);
  // What is laid from above would run down a cliff in streaks.
  fine = fine * spot.facing.y + 0.6 * vec4(soil.height, soil.tone, soil.height, soil.tone);
  broad.z *= spot.facing.y;
  vec2 ripples = 0.3 * soil.bumps.xz;
#else
  fine += 0.7 * (texture(noise, point.xz / noiseSpan * 19.0) - 0.5);
  vec2 ripples = 0.06 * fine.zw;
#endif
  vec4 grain = vec4(broad.xy, 0.6 * broad.z + 0.6 * fine.z, fine.w);

  float altitude = (isWet ? lie.aboveWater : point.y / exaggeration - shoreHeight) / relief;
  // Stretching the heights must not turn every wooded hill into a cliff.
  float steepness = 1.0 - inversesqrt(1.0 + dot(lie.slope, lie.slope) * min(exaggeration, 4.0));
  Nature nature = natureOf(altitude, steepness, lie.hollow, grain);
#ifdef FULL
  // Close up, one thing ends where the next begins: they blend only from afar.
  nature = sharpened(nature, smoothstep(0.2, 0.02, pixelAngle * length(sight) / cell.x));
#endif
  Coat coat = Coat(natureColour(nature, grain) * (1.0 + 0.22 * grain.w), vec2(0.0), 0.0);
#ifndef FULL
  // Steep ground is rougher than the samples can say.
  coat.bumps = fine.zw * 1.5 * min(steepness, 0.4);
#endif
  Weights painted = paintHere();
#ifdef PAINTED
  vec3 inCells = point / sqrt(cell.x * cell.y);
  vec4 grit = texture(noise, inCells.xz / 53.0) - 0.5;
#ifdef FULL
  grit = 0.4 * (grit * spot.facing.y + vec4(soil.height, soil.tone, -soil.height, 0.3 * soil.tone));
#endif
  coat = withPaint(coat, painted.a, painted.b, inCells, grain, grit);
#endif
  vec3 normal = lie.normal + vec3(coat.bumps.x, 0.0, coat.bumps.y);
#ifdef FULL
  normal += addTextures(coat.colour, spot, soil, nature, painted);
#endif
  normal = normalize(normal);

  float sunny = lie.sunny;
#ifdef SHADED
  sunny *= sunshine(point, 0.2);
#endif
  // The shore is dark where it is damp.
  float damp = isWet ? smoothstep(0.0016, 0.0004, altitude + 0.001 * grain.w) : 0.0;
  vec3 colour = coat.colour * lightOn(normal, sunny) * (1.0 - 0.35 * lie.hollow) * (1.0 - 0.3 * damp);
  colour = withOverlay(colour, lie);
  float glancing = 1.0 + dot(normal, normalize(sight));
  colour = mix(colour, HAZE, coat.gloss * (0.02 + 0.2 * glancing * glancing));
#ifdef WET
  colour = mix(colour, seaColour(colour, max(-lie.aboveWater, 0.0), sunny, ripples, grain.w), wet);
#endif
  return throughAir(colour, sight);
}
