// The views of an impostor: VIEWS_ROUND bearings at each of VIEWS_UP elevations.

const vec2 VIEW_STEP = vec2(6.2831853 / float(VIEWS_ROUND), 0.48);

// Its columns are right, up and towards the eye.
mat3 axesFrom(vec2 angles) {
  vec2 c = cos(angles), s = sin(angles);
  return mat3(c.x, 0.0, -s.x, -s.x * s.y, c.y, -c.x * s.y, s.x * c.y, s.y, c.x * c.y);
}

// Half the width, height and depth of what holds an object, seen from some elevation.
vec3 halfSize(vec2 extent, float elevation) {
  vec2 upright = vec2(cos(elevation), abs(sin(elevation)));
  vec2 size = vec2(0.5 * extent.y, extent.x);
  return 1.04 * vec3(extent.x, dot(size, upright), dot(size, upright.yx));
}

// From -1 to 1 on each axis, for a point measured from the object's middle.
vec3 inView(vec3 point, vec2 extent, vec2 view) {
  return point * axesFrom(view * VIEW_STEP) / halfSize(extent, view.y * VIEW_STEP.y);
}

// Where a vertex of a mesh is drawn in one view: from -1 to 1 across the sheet of all views, and
// then from the back to the front.
vec3 onSheet(vec3 position, vec2 extent, int index) {
  vec2 view = vec2(index % VIEWS_ROUND, index / VIEWS_ROUND);
  vec3 fromMiddle = vec3(position.x, max(position.y, 0.0) - 0.5 * extent.y, position.z);
  vec3 seen = inView(fromMiddle, extent, view);
  return vec3((2.0 * view + 1.0 + seen.xy) / vec2(VIEWS_ROUND, VIEWS_UP) - 1.0, seen.z);
}

// A corner of a card that faces the eye, and shows the four views nearest to that.
struct CardCorner {
  // From the object's foot, along its mesh's axes.
  vec3 place;
  // How far the object can be in front of the card.
  float depth;
  // The first view, and how far it is from there to the next.
  vec4 views;
  // Where it lies in each of the four.
  vec4 inLower, inUpper;
  // Of the sheet, to read.
  float level;
};

// `toEye` is a unit along the mesh's axes, `corner` has -1 or 1 for each side, and `pixel` is the
// metres that one covers at the object.
CardCorner cardCorner(vec2 extent, vec3 toEye, vec2 corner, float pixel) {
  vec2 angles = vec2(atan(toEye.x, toEye.z + 1e-6), asin(clamp(toEye.y, -1.0, 1.0)));
  vec3 size = halfSize(extent, angles.y);
  vec3 point = axesFrom(angles) * vec3(corner * size.xy, 0.0);
  vec2 between = vec2(angles.x / VIEW_STEP.x, clamp(angles.y / VIEW_STEP.y, 0.0, float(VIEWS_UP) - 1.001));
  vec2 first = floor(between);
  return CardCorner(
    point + vec3(0.0, 0.5 * extent.y, 0.0),
    size.z,
    vec4(first, smoothstep(0.3, 0.7, between - first)),
    vec4(inView(point, extent, first).xy, inView(point, extent, first + vec2(1, 0)).xy),
    vec4(inView(point, extent, first + vec2(0, 1)).xy, inView(point, extent, first + 1.0).xy),
    clamp(log2(pixel * float(VIEW_PIXELS) / (2.0 * sqrt(size.x * size.y))), 0.0, 4.0));
}
