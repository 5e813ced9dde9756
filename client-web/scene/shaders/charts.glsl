// The ground as something to be read: in bands of height, as a map, by slope, or as its mesh.

uniform highp isampler2D samples;
uniform float heightStep;
uniform float lowest;
uniform float highest;
uniform int stride;
// Each band's colour, and the share of the heights at which it ends.
uniform vec4 bands[MAX_BANDS];
uniform int bandCount;
uniform bool isBlended;
// Metres.
uniform float contourInterval;

// A map is lit from the north-west, whatever the sun does.
const vec3 MAP_LIGHT = vec3(-0.5, 0.7071, -0.5);

// Metres, and the rise in a sample east and in one south, from every `step`th sample. Filtering a
// texture would be too rough for contours.
vec3 heightBetween(int step) {
  ivec2 first = clamp(ivec2(index), 0, TILE - 1) & -step;
  vec2 share = (index - vec2(first)) / float(step);
  vec4 corners;
  for (int corner = 0; corner < 4; corner++) {
    int value = texelFetch(samples, first + 1 + step * ivec2(corner & 1, corner >> 1), 0).r;
    corners[corner] = max(float(value) * heightStep, lowest);
  }
  vec2 sides = mix(corners.xy, corners.zw, share.y);
  vec2 falls = corners.zw - corners.xy;
  vec2 rise = vec2(sides.y - sides.x, mix(falls.x, falls.y, share.x)) / float(step);
  return vec3(mix(sides.x, sides.y, share.x), rise);
}

vec3 heightHere() {
  return mix(heightBetween(1), heightBetween(2), coarseness);
}

float shareOfHeights(float height) {
  return (height - lowest) / max(highest - lowest, heightStep);
}

// 1 on level ground.
float hillshade(Lie lie) {
  return 0.3 + 0.7 * max(dot(lie.normal, MAP_LIGHT), 0.0) / MAP_LIGHT.y - 0.12 * lie.hollow;
}

vec3 withMapWater(vec3 colour, Lie lie, float opacity) {
  vec3 blue = mix(paint(184, 220, 238), paint(126, 178, 218), murk(max(-lie.aboveWater, 0.0)));
  float pixels = lie.aboveWater / max(fwidth(lie.aboveWater), 1e-9);
  colour = mix(colour, blue, opacity * wetness(lie));
  return mix(colour, paint(48, 110, 168), isWet ? line(pixels, 1.0) : 0.0);
}

#if defined(BANDS)

// Blended, each has its own colour at its middle.
vec3 bandColour(float share) {
  float blur = max(0.5 * fwidth(share), 1e-7);
  vec3 colour = bands[0].rgb;
  float start = 0.0;
  for (int band = 1; band < bandCount; band++) {
    float edge = bands[band - 1].a;
    vec2 fade = isBlended ? 0.5 * (edge + vec2(start, bands[band].a)) : vec2(edge);
    colour = mix(colour, bands[band].rgb, clamp((share - fade.x + blur) / (fade.y - fade.x + 2.0 * blur), 0.0, 1.0));
    start = edge;
  }
  return colour;
}

vec3 colourOf(Lie lie) {
  float sunny = lie.sunny;
#ifdef SHADED
  sunny *= sunshine(point, 0.2);
#endif
  // White light, so that they are the colours that were chosen.
  vec3 normal = normalize(mix(lie.normal, vec3(0.0, 1.0, 0.0), wetness(lie)));
  vec3 colour = bandColour(shareOfHeights(heightHere().x)) * (0.85 * lightOn(normal, sunny).g);
  return toneMapped(withMapWater(withOverlay(colour, lie), lie, 0.25));
}

#elif defined(MAP)

// They fade where they would crowd into a smear. None runs round the edge of the lowest plain.
float contours(vec3 height, float interval, float width) {
  // Half a step up, or a terrace at a round height would be all contour.
  float count = (height.x + 0.5 * heightStep) / interval;
  float perPixel = max(length(height.yz * mat2(dFdx(index), dFdy(index))) / interval, 1e-7);
  float shown = smoothstep(0.5, 0.2, perPixel) * step(lowest + heightStep, round(count) * interval);
  return line((count - round(count)) / perPixel, width) * shown;
}

vec3 colourOf(Lie lie) {
  vec3 height = heightHere();
  float share = shareOfHeights(height.x);
  vec3 colour = mix(paint(200, 222, 178), paint(240, 234, 200), smoothstep(0.0, 0.4, share));
  colour = mix(colour, paint(232, 208, 176), smoothstep(0.35, 0.75, share));
  colour = mix(colour, paint(248, 246, 244), smoothstep(0.7, 1.0, share));
  colour = withOverlay(colour * mix(vec3(0.3, 0.34, 0.42), vec3(0.94), hillshade(lie)), lie);
  float minor = contours(height, contourInterval, 0.8);
  float major = contours(height, contourInterval * float(INDEX_EVERY), 1.7);
  colour = mix(colour, paint(128, 76, 36), max(0.7 * minor, 0.95 * major));
  return withMapWater(min(colour, 1.0), lie, 0.93);
}

#elif defined(SLOPE)

vec3 colourOf(Lie lie) {
  vec3 light = vec3(0.35 + 0.55 * hillshade(lie));
  vec3 colour = withSlope(paint(240, 240, 236) * light, light, gradeHere());
  return withMapWater(withOverlay(colour, lie), lie, 0.93);
}

#else

// The edges of the triangles that are drawn.
vec3 colourOf(Lie lie) {
  vec3 counts = vec3(index, index.x - index.y) / float(stride);
  vec3 perPixel = max(fwidth(counts), 1e-6);
  vec3 edges = clamp(0.85 - abs(counts - round(counts)) / perPixel, 0.0, 1.0);
  // Seen edge-on they would flicker, so there they merge.
  edges = mix(edges, vec3(0.2), smoothstep(0.25, 0.6, perPixel));
  vec3 fill = mix(paint(46, 58, 72), paint(30, 66, 120), wetness(lie)) * (0.25 + hillshade(lie));
  vec3 ink = paint(150, 226, 214) * (0.15 + 0.75 * hillshade(lie));
  return mix(withOverlay(fill, lie), ink, max(max(edges.x, edges.y), 0.35 * edges.z));
}

#endif
