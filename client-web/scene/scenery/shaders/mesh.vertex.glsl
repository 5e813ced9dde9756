// For each instance: its object, and the range of the dither that it fills.
uniform highp sampler2D uses;
uniform int firstUse;
// The radius and top of this mesh, which is stretched to its object's.
uniform vec2 meshExtent;

in vec4 facing;
in vec4 colour;

out vec3 point;
centroid out vec3 outward;
centroid out vec3 albedo;
// That range, the object's radius and its highlight.
flat out vec4 about;

void main() {
  vec4 use = entry(uses, firstUse + gl_InstanceID);
  Stand stand = standOf(int(use.x));
  point = pointOf(stand, position * (stand.extent / meshExtent).xyx);
  overHills = sunOverHills(int(use.x), point.y - stand.foot.y);
  outward = stand.turn * facing.xyz;
  albedo = colour.rgb * colour.rgb * stand.tint;
  about = vec4(use.yz, stand.extent.x, stand.highlight);
  gl_Position = project(point);
}
