// Places a patch's vertices. The surface and the walls both use it, so that they meet exactly.

uniform highp isampler2D samples;
// The patch's first sample, and the world's last counted from there, in samples of level 0.
uniform ivec2 origin;
uniform ivec2 last;
uniform int level;
uniform int stride;
// North, east, south, west.
uniform ivec4 edgeStrides;

uniform vec2 cell;
uniform float heightStep;
uniform float lowest;
uniform float water;
uniform float exaggeration;
// How far away a mesh with a vertex at every sample of level 0 would be split, in metres.
uniform float splitRange;
// From 1, until the patch's tile has come, to 0 a moment later.
uniform float youth;

const int VOID = -2147483647 - 1;

struct Vertex {
  // Metres east and south.
  vec2 place;
  // In the page's samples.
  vec2 index;
  // Metres. A void sinks to the lowest ground, and has no water over it.
  float ground;
  float surface;
  bool isVoid;
};

vec3 inScene(vec2 place, float height) {
  return vec3(place.x, height * exaggeration, place.y);
}

int sampleAt(ivec2 at) {
  return texelFetch(samples, at + 1, 0).r;
}

// From 0 where a mesh of this spacing is about to split, to 1 where it has just been split from.
float morphAt(vec3 point, float spacing) {
  return smoothstep(1.4, 1.95, distance(point, cameraPosition) / (spacing * splitRange));
}

// Slides a vertex that the next coarser mesh lacks onto that mesh; `odd` leads to its neighbours
// there. On an edge it goes by nothing but what both patches know, so they still meet.
void morph(inout Vertex vertex, ivec2 at, ivec2 odd, bool isOnEdge) {
  ivec2 ends = ivec2(sampleAt(at - odd), sampleAt(at + odd));
  if (odd == ivec2(0) || vertex.isVoid || min(ends.x, ends.y) == VOID) return;
  float share = morphAt(inScene(vertex.place, vertex.surface), float(max(odd.x, odd.y) << level));
  if (!isOnEdge) share = max(share, youth);
  vec2 grounds = vec2(ends) * heightStep;
  vertex.ground = mix(vertex.ground, 0.5 * (grounds.x + grounds.y), share);
  vertex.surface = mix(vertex.surface, 0.5 * (max(grounds.x, water) + max(grounds.y, water)), share);
}

Vertex vertexAt(ivec2 corner) {
  ivec2 strides = ivec2(
    corner.y == 0 ? edgeStrides.x : corner.y == TILE ? edgeStrides.z : stride,
    corner.x == TILE ? edgeStrides.y : corner.x == 0 ? edgeStrides.w : stride);
  // Strides are powers of two. Past the world's edge, take the last height that both sides hold.
  ivec2 snapped = corner & -strides;
  ivec2 lastHeld = (last >> level) & -strides;
  ivec2 at = min(snapped, lastHeld);
  int value = sampleAt(at);
  ivec2 offset = min(snapped << level, last);

  Vertex vertex;
  vertex.place = vec2(origin + offset) * cell;
  vertex.index = vec2(offset) / float(1 << level);
  vertex.isVoid = value == VOID;
  vertex.ground = vertex.isVoid ? lowest : float(value) * heightStep;
  vertex.surface = vertex.isVoid ? lowest : max(vertex.ground, water);
  ivec2 odd = at & strides * ivec2(lessThan(at, lastHeld));
  morph(vertex, at, odd, any(equal(corner % TILE, ivec2(0))));
  return vertex;
}

vec4 project(vec3 point) {
  return projectionMatrix * vec4(mat3(viewMatrix) * (point - cameraPosition), 1.0);
}
