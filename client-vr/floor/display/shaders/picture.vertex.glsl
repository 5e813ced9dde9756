// From shares of the picture, to a multiple of (shares of the floor, 1).
uniform mat3 pictureToFloor;

out vec3 onFloor;

// One triangle covers the picture.
void main() {
  vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  onFloor = pictureToFloor * vec3(share, 1.0);
  gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}
