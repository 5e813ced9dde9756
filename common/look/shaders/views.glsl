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
