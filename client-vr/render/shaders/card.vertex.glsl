// Six corners for each object. A card faces the eye, and shows the four views nearest to that.

uniform samplerBuffer hasMesh;
// A bit for each slot of the atlas that has been baked.
uniform uvec2 readyCards;

out vec3 point;
// As in a CardCorner.
out vec4 inLower;
out vec4 inUpper;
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
  vec3 toEye = compassed(eye - middle) * stand.turn;
  CardCorner corner = cardCorner(stand.extent, toEye, CORNERS[gl_VertexID % 6], pixelAngle * range);
  point = pointOf(stand, corner.place);
  views = corner.views;
  inLower = corner.inLower;
  inUpper = corner.inUpper;
  about = vec4(stand.card, corner.level, stand.turn[0].xz);
  tint = stand.tint;

  bool isReady = (readyCards[stand.card / 32] >> uint(stand.card % 32) & 1u) == 1u;
  bool isDrawn = isReady && stand.hasGround && texelFetch(hasMesh, object).r == 0.0;
  // Ahead, so that a slope does not cut off what stands in front of the card.
  gl_Position = isDrawn ? projectAhead(point, 0.6 * stand.extent.x * scale) : UNSEEN;
}
