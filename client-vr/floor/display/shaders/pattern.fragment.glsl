// The test pattern: a line for every joint between tiles, and a circle that must come out round.

uniform vec3 tiles; // columns, rows, and unused

in vec3 onFloor;
out vec4 fragment;

float line(float away, float pixels) {
  return clamp(0.5 + pixels / 2.0 - abs(away) / max(fwidth(away), 1e-9), 0.0, 1.0);
}

void main() {
  vec2 place = onFloor.xy / onFloor.z * tiles.xy;
  vec2 pixel = fwidth(place);
  vec2 toJoint = abs(place - round(place)) / pixel;
  vec2 inside = min(place, tiles.xy - place) / pixel;
  float parity = mod(floor(place.x) + floor(place.y), 2.0);
  vec3 colour = mix(vec3(0.02, 0.03, 0.05), vec3(0.05, 0.07, 0.11), parity);
  float radius = min(tiles.x, tiles.y) / 2.0;
  colour = mix(colour, vec3(0.1, 0.5, 0.8), line(distance(place, tiles.xy / 2.0) - radius, 2.0));
  colour = mix(colour, vec3(0.8), clamp(1.5 - min(toJoint.x, toJoint.y), 0.0, 1.0));
  float edge = min(inside.x, inside.y);
  colour = mix(colour, vec3(1.0), clamp(4.0 - edge, 0.0, 1.0));
  fragment = vec4(onFloor.z > 0.0 ? colour * clamp(edge + 0.5, 0.0, 1.0) : vec3(0.0), 1.0);
}
