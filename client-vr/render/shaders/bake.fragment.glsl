in vec3 paintwork;
in vec3 relief;

layout(location = 0) out vec4 colourAndCover;
layout(location = 1) out vec4 normal;

void main() {
  colourAndCover = vec4(paintwork, 1.0);
  normal = vec4(relief, 1.0);
}
