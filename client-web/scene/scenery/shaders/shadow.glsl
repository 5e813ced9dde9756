// The shadows of scenery: two maps side by side, a fine one for what is near and a wide one.

uniform highp sampler2DShadow shadowMap;
// Its columns are the maps' right and up, and the way to the sun.
uniform mat3 sunAxes;
// Each map's middle on those axes, and its half width.
uniform vec3 shadowSquares[2];
// The nearest to the sun that anything is, and how much further the farthest.
uniform vec2 shadowDepths;
// A texel's share of a map's side.
uniform float shadowTexel;

// Some sun still comes through the leaves, and off their undersides.
const float LEAST_SUNSHINE = 0.14;

// Up to 1, in the open. What is less than `slack` metres sunward of the point casts none.
float sunshine(vec3 point, float slack) {
  vec3 lit = point * sunAxes;
  vec2 inFine = abs(lit.xy - shadowSquares[0].xy) / shadowSquares[0].z;
  bool isFine = max(inFine.x, inFine.y) < 0.98;
  vec3 square = isFine ? shadowSquares[0] : shadowSquares[1];
  vec2 inSquare = (lit.xy - square.xy) / square.z;
  float depth = (shadowDepths.x - lit.z - slack - 2.0 * square.z * shadowTexel) / shadowDepths.y;
  vec3 at = vec3(0.25 * inSquare.x + (isFine ? 0.25 : 0.75), 0.5 * inSquare.y + 0.5, min(depth, 0.999));
  vec3 a = vec3(0.5, 0.4, 0.0) * shadowTexel, b = vec3(-0.2, 1.0, 0.0) * shadowTexel;
  float open = textureLod(shadowMap, at + a, 0.0) + textureLod(shadowMap, at - a, 0.0)
    + textureLod(shadowMap, at + b, 0.0) + textureLod(shadowMap, at - b, 0.0);
  return mix(mix(LEAST_SUNSHINE, 1.0, 0.25 * open), 1.0, isFine ? 0.0 : smoothstep(0.9, 0.99, max(abs(inSquare.x), abs(inSquare.y))));
}
