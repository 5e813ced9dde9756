in vec3 paintwork;
in vec4 relief;

layout(location = 0) out vec4 colourAndCover;
layout(location = 1) out vec4 normalAndDepth;

void main() {
  colourAndCover = vec4(paintwork, 1.0);
  normalAndDepth = relief;
}
