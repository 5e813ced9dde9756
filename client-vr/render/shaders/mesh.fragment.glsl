in vec3 point;
centroid in vec3 outward;
centroid in vec3 albedo;
out vec4 fragment;

void main() {
  fragment = vec4(sceneryColour(albedo, normalize(outward + 1e-4), point), 1.0);
}
