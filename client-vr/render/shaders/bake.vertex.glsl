// Each instance is one view of the mesh.

uniform vec2 meshExtent;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 colour;

out vec3 paintwork;
out vec3 relief;

void main() {
  vec3 seen = onSheet(position, meshExtent, gl_InstanceID);
  paintwork = colour;
  relief = 0.5 + facing / 254.0;
  // Depth stays above 0, which is within either of the ranges that may be clipped to.
  gl_Position = vec4(seen.xy, 0.5 + 0.5 * seen.z, 1.0);
}
