in vec3 point;
centroid in vec3 outward;
centroid in vec3 albedo;
flat in vec4 about;

void main() {
  float chance = dither();
  if (chance < about.x || chance >= about.y) discard;
  gl_FragColor = sceneryColour(albedo, normalize(outward), point, about.z, about.w);
}
