// Where each object of the scenery stands: on the triangles of the ground as it is drawn.

// Two texels for each, as PlacedObject.
uniform samplerBuffer objects;
// For each tile of level 0: the page, level and stride of the patch that is drawn there.
uniform isampler2D footings;
// As in patch.glsl.
uniform ivec2 anchorSample;
uniform vec3 anchor;
uniform float datum;

const vec4 UNSEEN = vec4(2.0, 2.0, 2.0, 1.0);

struct Stand {
  // In the room.
  vec3 foot;
  bool hasGround;
  // From the mesh's axes to east, up and south.
  mat3 turn;
  // In a metre east and in one south, if it follows the slope.
  vec2 rise;
  // Radius and top, in the world's metres.
  vec2 extent;
  int card;
  vec3 tint;
};

// `place` is in the world's samples.
bool findGround(vec2 place, out float height) {
  ivec2 inside = min(ivec2(place), worldEnd - 1);
  ivec3 footing = texelFetch(footings, inside / TILE, 0).xyz;
  int level = footing.y, stride = footing.z;
  ivec2 origin = inside & -(TILE << level);
  ivec2 first = ((inside - origin) >> level) & -stride;
  ivec2 last = min(first + stride, ((worldEnd - origin) >> level) & -stride);
  ivec2 from = origin + (first << level);
  vec2 share = (place - vec2(from)) / vec2(min(from + (stride << level), worldEnd) - from);
  ivec2 between = share.x > share.y ? ivec2(last.x, first.y) : ivec2(first.x, last.y);
  ivec3 corners = ivec3(sampleOf(footing.x, first), sampleOf(footing.x, between), sampleOf(footing.x, last));
  float most = max(share.x, share.y), least = min(share.x, share.y);
  height = dot(vec3(corners), vec3(1.0 - most, most - least, least)) * heightStep;
  return !any(equal(corners, ivec3(VOID)));
}

// For each metre, from one side of `place` to the other; `reach` is in metres.
float riseAcross(vec2 place, vec2 reach) {
  vec2 from = max(place - reach / cell, 0.0), to = min(place + reach / cell, vec2(worldEnd));
  float behind, ahead;
  bool hasGround = findGround(from, behind) && findGround(to, ahead);
  return hasGround ? (ahead - behind) / max(length((to - from) * cell), 1e-3) : 0.0;
}

Stand standOf(int object) {
  vec4 place = texelFetch(objects, 2 * object);
  vec4 look = texelFetch(objects, 2 * object + 1);
  vec2 rise = vec2(0.0);
  if (look.z > 0.0) {
    vec2 reach = vec2(look.x * sqrt(0.5), 0.0);
    rise = vec2(riseAcross(place.xy, reach), riseAcross(place.xy, reach.yx));
  }
  vec2 metres = (place.xy - vec2(anchorSample)) * cell;
  float height;
  bool hasGround = findGround(place.xy, height);
  float c = cos(place.z), s = sin(place.z);
  return Stand(
    anchor + worldToRoom * vec3(metres.x, height - datum, metres.y),
    hasGround,
    mat3(c, 0.0, s, 0.0, 1.0, 0.0, -s, 0.0, c),
    rise,
    look.xy,
    int(place.w),
    tintAt(place.xy * cell));
}

// In the room, what is that far from an object's foot along its mesh's axes.
vec3 pointOf(Stand stand, vec3 local) {
  vec3 offset = stand.turn * local;
  offset.y += dot(stand.rise, offset.xz);
  return stand.foot + worldToRoom * offset;
}
