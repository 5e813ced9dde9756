// Scenery that is not there yet: lit from above, and paler than the real thing.
attribute vec4 facing;
attribute vec4 tint;
varying vec3 colour;

void main() {
  colour = mix(tint.rgb * (1.0 + 0.3 * facing.y), vec3(1.0), 0.2);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
