uniform sampler2DArray atlasColours;
uniform sampler2DArray atlasRelief;
// Where a pixel has several samples, less cover than a half can be shown.
uniform float leastCover;

in vec3 point;
flat in vec4 about;
flat in vec3 tint;
out vec4 fragment;

Texel readSheet(vec2 at) {
  vec3 inAtlas = vec3(at, about.x);
  return Texel(textureLod(atlasColours, inAtlas, about.y), textureLod(atlasRelief, inAtlas, about.y));
}

void main() {
  Texel texel = blendViews();
  float cover = cardCover(texel.colour.a, about.y);
  if (texel.colour.a < 0.02 || cover < leastCover) discard;
  fragment = vec4(sceneryColour(albedoOf(texel) * tint, turnedNormalOf(texel, about.zw), point), min(cover, 1.0));
}
