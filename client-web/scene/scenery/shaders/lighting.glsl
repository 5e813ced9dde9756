// One light for meshes and impostors, so that either can take the other's place.

// Blue, which no season could be taken for.
const vec3 HIGHLIGHT = vec3(0.15, 0.5, 1.0);

// The share of the sun that gets over the hills.
in float overHills;

// From 0 to 1, and evenly spread over any few pixels.
float dither() {
  return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

vec4 sceneryColour(vec3 albedo, vec3 normal, vec3 point, float radius, float highlight) {
  float sunny = sunshine(point + 0.08 * radius * normal, 0.2 + 0.3 * radius);
  vec3 light = lightOn(normal, overHills * sunny) + overHills * bouncedLight(normal, sunny);
  vec3 colour = mix(albedo * light, HIGHLIGHT * (0.3 + 0.5 * light.g), 0.4 * highlight);
  return onScreen(throughAir(colour, point - cameraPosition));
}
