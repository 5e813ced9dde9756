// Where each object stands, from the tables that Stands fills.

// Two texels for each: east, south, turn and when it grew; radius, top, impostor and highlight.
uniform highp sampler2D objects;
// The height of its foot in the scene.
uniform highp sampler2D feet;
// How deep its foot is in the shadow of the hills, and how blurred that is; and, if it follows
// the slope, how far that rises in a metre east and in one south.
uniform highp sampler2D lies;
// Seconds.
uniform float now;

out float overHills;

struct Stand {
  vec3 foot;
  // From the mesh's axes to the scene's.
  mat3 turn;
  vec2 rise;
  // Radius and top, in metres.
  vec2 extent;
  // Negative if it has none.
  float impostor;
  float highlight;
  vec3 tint;
};

vec4 entry(highp sampler2D table, int index) {
  return texelFetch(table, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

Stand standOf(int object) {
  vec4 place = entry(objects, 2 * object);
  vec4 look = entry(objects, 2 * object + 1);
  float young = 1.0 - clamp((now - place.w) / GROWTH_SECONDS, 0.0, 1.0);
  float c = cos(place.z), s = sin(place.z);
  return Stand(
    vec3(place.x, entry(feet, object).x, place.y),
    mat3(c, 0.0, s, 0.0, 1.0, 0.0, -s, 0.0, c),
    entry(lies, object).zw,
    look.xy * (1.0 - vec2(0.7, 0.5) * young * young),
    look.z,
    look.w,
    tintAt(place.xy));
}

// In the scene, what is that far from an object's foot along its mesh's axes.
vec3 pointOf(Stand stand, vec3 local) {
  vec3 offset = stand.turn * local;
  offset.y += dot(stand.rise, offset.xz);
  return stand.foot + offset;
}

// As lighting.glsl takes it, at a height above an object's foot.
float sunOverHills(int object, float height) {
  vec2 shade = entry(lies, object).xy;
  return 1.0 - smoothstep(0.0, shade.y + 1e-3, shade.x - max(height, 0.0));
}

vec4 project(vec3 point) {
  return projectionMatrix * vec4(mat3(viewMatrix) * (point - cameraPosition), 1.0);
}
