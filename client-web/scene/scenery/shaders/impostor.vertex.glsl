// Each instance is a cell, with a card for each of its objects: `position` is a corner and a card.
// A card faces the eye, or the sun if CASTING, and shows the four views that are nearest to that.

uniform highp sampler2D cells;
uniform int firstCell;
// How much of the dither each object's mesh fills.
uniform highp sampler2D meshShares;
// Of the atlas, in impostors.
uniform vec2 atlasSize;
uniform float pixelAngle;
#ifdef CASTING
uniform mat3 sunAxes;
uniform vec3 castSquare;
uniform float shadowTexel;
#endif

// On the card, and how far the scenery can be in front of that.
out vec3 point;
flat out vec3 front;
// As in a CardCorner.
out vec4 inLower;
out vec4 inUpper;
flat out vec4 views;
// Where in the atlas the views begin, the level to read, and the mesh's share.
flat out vec4 source;
// The cosine and sine of its turn, its radius and its highlight.
flat out vec4 about;
flat out vec3 tint;

void main() {
  int object = int(entry(cells, firstCell + gl_InstanceID).x) * CELL + int(position.z);
  Stand stand = standOf(object);
  vec3 middle = stand.foot + vec3(0.0, 0.5 * stand.extent.y, 0.0);
#ifdef CASTING
  vec3 toEye = sunAxes[2];
  float pixel = 2.0 * castSquare.z * shadowTexel;
  float meshShare = 0.0;
#else
  vec3 toEye = normalize(cameraPosition - middle);
  float pixel = pixelAngle * distance(cameraPosition, middle);
  float meshShare = entry(meshShares, object).x;
#endif
  CardCorner corner = cardCorner(stand.extent, toEye * stand.turn, position.xy, pixel);
  point = pointOf(stand, corner.place);
  overHills = sunOverHills(object, point.y - stand.foot.y);
  front = toEye * corner.depth;
  views = corner.views;
  inLower = corner.inLower;
  inUpper = corner.inUpper;
  float row = floor((stand.impostor + 0.5) / atlasSize.x);
  source = vec4(stand.impostor - row * atlasSize.x, row, corner.level, meshShare);
  about = vec4(stand.turn[0].xz, stand.extent.x, stand.highlight);
  tint = stand.tint;

#ifdef CASTING
  gl_Position = vec4(((point * sunAxes).xy - castSquare.xy) / castSquare.z, 0.0, 1.0);
#else
  // Slid towards the eye, so that a slope does not cut off what stands in front of the card.
  gl_Position = project(mix(point, cameraPosition, min(0.6 * stand.extent.x * pixelAngle / pixel, 0.5)));
#endif
  bool isAbsent = stand.extent.x == 0.0 || stand.impostor < 0.0 || stand.foot.y <= NO_GROUND;
  if (isAbsent || meshShare >= 1.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
