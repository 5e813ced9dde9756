// One light for the meshes and the cards of scenery, so that either can take the other's place.

vec3 sceneryColour(vec3 albedo, vec3 normal, vec3 point) {
  vec3 light = daylight(normal) + bouncedLight(normal, 1.0);
  return linear(throughHaze(albedo * light, distance(point, eye)));
}
