// Six corners for each object. A card faces the eye, and shows the four views nearest to that.

uniform samplerBuffer hasMesh;
// A bit for each slot of the atlas that has been baked.
uniform uvec2 readyCards;

out vec3 point;
// Where it lies in each of the four views.
out vec4 inLower;
out vec4 inUpper;
// The first view, and how far it is from there to the next.
flat out vec4 views;
// The slot, the level to read, and the cosine and sine of the object's turn.
flat out vec4 about;
flat out vec3 tint;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
  int object = gl_VertexID / 6;
  Stand stand = standOf(object);
  vec3 middle = stand.foot + worldToRoom[1] * 0.5 * stand.extent.y;
  float scale = length(worldToRoom[0]);
  float range = distance(eye, middle) / scale;
  vec3 local = compassed(eye - middle) * stand.turn;
  vec2 angles = vec2(atan(local.x, local.z + 1e-6), asin(clamp(local.y, -1.0, 1.0)));
  vec3 size = halfSize(stand.extent, angles.y);
  vec3 corner = axesFrom(angles) * vec3(CORNERS[gl_VertexID % 6] * size.xy, 0.0);
  point = pointOf(stand, corner + vec3(0.0, 0.5 * stand.extent.y, 0.0));

  vec2 between = vec2(angles.x / VIEW_STEP.x, clamp(angles.y / VIEW_STEP.y, 0.0, float(VIEWS_UP) - 1.001));
  vec2 first = floor(between);
  views = vec4(first, smoothstep(0.3, 0.7, between - first));
  inLower = vec4(inView(corner, stand.extent, first).xy, inView(corner, stand.extent, first + vec2(1, 0)).xy);
  inUpper = vec4(inView(corner, stand.extent, first + vec2(0, 1)).xy, inView(corner, stand.extent, first + 1.0).xy);
  float level = log2(pixelAngle * range * float(VIEW_PIXELS) / (2.0 * sqrt(size.x * size.y)));
  about = vec4(stand.card, clamp(level, 0.0, 4.0), stand.turn[0].xz);
  tint = stand.tint;

  bool isReady = (readyCards[stand.card / 32] >> uint(stand.card % 32) & 1u) == 1u;
  bool isDrawn = isReady && stand.hasGround && texelFetch(hasMesh, object).r == 0.0;
  // Ahead, so that a slope does not cut off what stands in front of the card.
  gl_Position = isDrawn ? projectAhead(point, 0.6 * stand.extent.x * scale) : UNSEEN;
}
