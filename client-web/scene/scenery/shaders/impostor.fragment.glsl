uniform sampler2D atlasColours;
uniform sampler2D atlasRelief;
uniform vec2 atlasSize;

in vec3 point;
flat in vec3 front;
flat in vec4 source;
flat in vec4 about;
flat in vec3 tint;

Texel readSheet(vec2 at) {
  vec2 inAtlas = (source.xy + at) / atlasSize;
  return Texel(textureLod(atlasColours, inAtlas, source.z), textureLod(atlasRelief, inAtlas, source.z));
}

void main() {
  Texel texel = blendViews();
  float cover = cardCover(texel.colour.a, source.z);
  if (texel.colour.a < 0.02 || cover < 0.1 || dither() < source.w) discard;
  vec3 onScenery = point + front * reliefOf(texel).w;
#ifdef CASTING
  if (cover < 0.6) discard;
  gl_FragDepth = (shadowDepths.x - dot(onScenery, sunAxes[2])) / shadowDepths.y;
  gl_FragColor = vec4(0.0);
#else
  gl_FragColor = sceneryColour(albedoOf(texel) * tint, turnedNormalOf(texel, about.xy), onScenery, about.z, about.w);
  gl_FragColor.a = min(cover, 1.0);
#endif
}
