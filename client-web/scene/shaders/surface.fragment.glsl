// Slope east, slope south, metres above the water, and how hollow it is (or VOID_MARK).
uniform sampler2D shading;
uniform sampler2D noise;
uniform float noiseSpan;
uniform float exaggeration;
uniform float shoreHeight;
// The weights of grass, rock, sand and snow, and of mud, gravel and dirt.
uniform sampler2D paintA;
uniform sampler2D paintB;
// Which of the two has any paint on this patch.
uniform bvec2 isPainted;

in vec3 point;
in vec2 inPage;
in float sunk;

void main() {
  vec4 ground = texture(shading, inPage);
  vec4 broad = texture(noise, point.xz / noiseSpan) - 0.5;
  vec4 fine = texture(noise, point.zx / noiseSpan * 5.3) - 0.5;
  fine += 0.7 * (texture(noise, point.xz / noiseSpan * 19.0) - 0.5);
  vec4 grain = vec4(broad.xy, 0.6 * broad.z + 0.6 * fine.z, fine.w);

  vec3 normal = normalize(vec3(-ground.x * exaggeration, 1.0, -ground.y * exaggeration));
  float hollow = clamp(ground.w * exaggeration, -1.0, 1.0);
  float altitude = (isWet ? ground.z : point.y / exaggeration - shoreHeight) / relief;
  // Stretching the heights must not turn every wooded hill into a cliff.
  float steepness = 1.0 - inversesqrt(1.0 + dot(ground.xy, ground.xy) * exaggeration);
  vec3 land = landColour(altitude, steepness, hollow, grain) * (1.0 + 0.22 * grain.w);
  // Steep ground is rougher than the samples can say.
  Coat coat = Coat(land, fine.zw * 1.5 * min(steepness, 0.4), 0.0);
#ifdef PAINTED
  vec3 inCells = point / sqrt(cell.x * cell.y);
  // A page of paint has a border of one sample, which that of shading lacks.
  vec2 inPaint = (inPage * float(TILE + 1) + 1.0) / float(TILE + 3);
  vec4 a = isPainted.x ? texture(paintA, inPaint) : vec4(0.0);
  vec4 b = isPainted.y ? texture(paintB, inPaint) : vec4(0.0);
  coat = withPaint(coat, a, b, inCells, grain, texture(noise, inCells.xz / 53.0) - 0.5);
#endif
  normal = normalize(normal + vec3(coat.bumps.x, 0.0, coat.bumps.y));
#ifdef SHADED
  vec3 light = shadedDaylight(normal, sunshine(point, 0.2));
#else
  vec3 light = daylight(normal);
#endif
  vec3 colour = coat.colour * light * (1.0 - 0.35 * hollow);
#ifdef OVERLAID
  colour = withOverlay(colour, 0.35 + 0.65 * daylight(normal), point.xz, 100.0 * length(ground.xy));
#endif

  vec3 sight = point - cameraPosition;
  float range = length(sight);
  float glancing = 1.0 + dot(normal, sight) / range;
  colour = mix(colour, HAZE, coat.gloss * (0.02 + 0.2 * glancing * glancing));
  float shore = isWet ? clamp(0.5 - ground.z / max(fwidth(ground.z), 1e-9), 0.0, 1.0) : 0.0;
  colour = mix(colour, waterColour(colour, max(-ground.z, 0.0), sight / range, grain), shore);
  if (sunk > 0.02 || ground.w > VOID_MARK / 2.0) colour = paint(62, 60, 62) * (1.5 - 0.5 * sunk);

  gl_FragColor = onScreen(withRings(throughHaze(colour, range), point.xz, range));
}
