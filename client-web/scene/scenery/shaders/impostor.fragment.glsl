// Both are multiplied by the cover, so that their levels average rightly.
uniform sampler2D atlasColours;
uniform sampler2D atlasRelief;
uniform vec2 atlasSize;

in vec3 point;
flat in vec3 front;
in vec4 inLower;
in vec4 inUpper;
flat in vec4 views;
flat in vec4 source;
flat in vec4 about;
flat in vec3 tint;

const vec2 VIEWS = vec2(VIEWS_ROUND, VIEWS_UP);

void addView(vec2 offset, vec2 seen, float weight, inout vec4 colour, inout vec4 relief) {
  if (weight <= 0.0 || max(abs(seen.x), abs(seen.y)) > 1.0) return;
  vec2 at = (source.xy + (mod(views.xy + offset, VIEWS) + 0.5 + 0.49 * seen) / VIEWS) / atlasSize;
  colour += weight * textureLod(atlasColours, at, source.z);
  relief += weight * textureLod(atlasRelief, at, source.z);
}

void main() {
  vec4 colour = vec4(0.0), relief = vec4(0.0);
  vec2 next = views.zw, own = 1.0 - next;
  addView(vec2(0, 0), inLower.xy, own.x * own.y, colour, relief);
  addView(vec2(1, 0), inLower.zw, next.x * own.y, colour, relief);
  addView(vec2(0, 1), inUpper.xy, own.x * next.y, colour, relief);
  addView(vec2(1, 1), inUpper.zw, next.x * next.y, colour, relief);
  float cover = cardCover(colour.a, source.z);
  if (colour.a < 0.02 || cover < 0.1 || dither() < source.w) discard;
  relief = 2.0 * relief / colour.a - 1.0;
  vec3 onScenery = point + front * relief.w;
#ifdef CASTING
  if (cover < 0.6) discard;
  gl_FragDepth = (shadowDepths.x - dot(onScenery, sunAxes[2])) / shadowDepths.y;
  gl_FragColor = vec4(0.0);
#else
  vec3 albedo = colour.rgb / colour.a;
  vec3 normal = vec3(about.x * relief.x - about.y * relief.z, relief.y, about.y * relief.x + about.x * relief.z);
  gl_FragColor = sceneryColour(albedo * albedo * tint, normalize(normal + 1e-4), onScenery, about.z, about.w);
  gl_FragColor.a = min(cover, 1.0);
#endif
}
