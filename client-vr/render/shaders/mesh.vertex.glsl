// The radius and top of this mesh, which is stretched to its object's.
uniform vec2 meshExtent;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 colour;
layout(location = 3) in int object;

out vec3 point;
centroid out vec3 outward;
centroid out vec3 albedo;

void main() {
  Stand stand = standOf(object);
  point = pointOf(stand, position * (stand.extent / meshExtent).xyx);
  outward = stand.turn * facing;
  albedo = colour * colour * stand.tint;
  gl_Position = stand.hasGround ? project(point) : UNSEEN;
}
