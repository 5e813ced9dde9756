// Samples between vertices, wherever there is a finer level to split into.
uniform float usualStride;
// As in lie.glsl.
uniform vec2 inParent;

// As lie.glsl describes them.
out vec3 point;
out vec3 sight;
out vec2 index;
out float sunk;
out float coarseness;

void main() {
  Vertex vertex = vertexAt(ivec2(position.xy));
  point = inScene(vertex.place, vertex.surface);
  sight = point - cameraPosition;
  index = vertex.index;
  sunk = float(vertex.isVoid);
  coarseness = inParent.x < 0.0 ? 0.0 : max(morphAt(point, usualStride * float(1 << level)), youth);
  gl_Position = project(point);
}
