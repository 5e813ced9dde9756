// Each instance is one view of the mesh.

uniform vec2 meshExtent;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 colour;

out vec3 paintwork;
out vec3 relief;

void main() {
  vec2 view = vec2(gl_InstanceID % VIEWS_ROUND, gl_InstanceID / VIEWS_ROUND);
  vec3 fromMiddle = vec3(position.x, max(position.y, 0.0) - 0.5 * meshExtent.y, position.z);
  vec3 seen = inView(fromMiddle, meshExtent, view);
  paintwork = colour;
  relief = 0.5 + facing / 254.0;
  // Depth stays above 0, which is within either of the ranges that may be clipped to.
  gl_Position = vec4((2.0 * view + 1.0 + seen.xy) / vec2(VIEWS_ROUND, VIEWS_UP) - 1.0, 0.5 + 0.5 * seen.z, 1.0);
}
