// Both are multiplied by the cover, so that their levels average rightly.
uniform sampler2DArray atlasColours;
uniform sampler2DArray atlasRelief;
// Where a pixel has several samples, less cover than a half can be shown.
uniform float leastCover;

in vec3 point;
in vec4 inLower;
in vec4 inUpper;
flat in vec4 views;
flat in vec4 about;
flat in vec3 tint;
out vec4 fragment;

const vec2 VIEWS = vec2(VIEWS_ROUND, VIEWS_UP);

void addView(vec2 offset, vec2 seen, float weight, inout vec4 colour, inout vec3 relief) {
  if (weight <= 0.0 || max(abs(seen.x), abs(seen.y)) > 1.0) return;
  vec3 at = vec3((mod(views.xy + offset, VIEWS) + 0.5 + 0.49 * seen) / VIEWS, about.x);
  colour += weight * textureLod(atlasColours, at, about.y);
  relief += weight * textureLod(atlasRelief, at, about.y).xyz;
}

void main() {
  vec4 colour = vec4(0.0);
  vec3 relief = vec3(0.0);
  vec2 next = views.zw, own = 1.0 - next;
  addView(vec2(0, 0), inLower.xy, own.x * own.y, colour, relief);
  addView(vec2(1, 0), inLower.zw, next.x * own.y, colour, relief);
  addView(vec2(0, 1), inUpper.xy, own.x * next.y, colour, relief);
  addView(vec2(1, 1), inUpper.zw, next.x * next.y, colour, relief);
  float cover = cardCover(colour.a, about.y);
  if (colour.a < 0.02 || cover < leastCover) discard;
  relief = 2.0 * relief / colour.a - 1.0;
  vec3 albedo = colour.rgb / colour.a;
  vec3 normal = vec3(about.z * relief.x - about.w * relief.z, relief.y, about.w * relief.x + about.z * relief.z);
  fragment = vec4(sceneryColour(albedo * albedo * tint, normalize(normal + 1e-4), point), min(cover, 1.0));
}
