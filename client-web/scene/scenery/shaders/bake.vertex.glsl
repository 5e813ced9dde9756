// Each instance is one view of the mesh.

uniform vec2 meshExtent;

in vec4 facing;
in vec4 colour;

out vec3 paintwork;
out vec4 relief;

void main() {
  vec3 seen = onSheet(position, meshExtent, gl_InstanceID);
  paintwork = colour.rgb;
  relief = 0.5 + 0.5 * vec4(facing.xyz, seen.z);
  gl_Position = vec4(seen.xy, -seen.z, 1.0);
}
