// Each instance is one view of the mesh.

uniform vec2 meshExtent;

in vec4 facing;
in vec4 colour;

out vec3 paintwork;
out vec4 relief;

void main() {
  vec2 view = vec2(gl_InstanceID % VIEWS_ROUND, gl_InstanceID / VIEWS_ROUND);
  vec3 fromMiddle = vec3(position.x, max(position.y, 0.0) - 0.5 * meshExtent.y, position.z);
  vec3 seen = inView(fromMiddle, meshExtent, view);
  paintwork = colour.rgb;
  relief = 0.5 + 0.5 * vec4(facing.xyz, seen.z);
  gl_Position = vec4((2.0 * view + 1.0 + seen.xy) / vec2(VIEWS_ROUND, VIEWS_UP) - 1.0, -seen.z, 1.0);
}
