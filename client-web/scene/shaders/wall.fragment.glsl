// The world's edge, as a cut through water, soil and beds of rock.

uniform sampler2D noise;
uniform vec2 worldSize;
uniform float water;
uniform float exaggeration;

in vec3 point;
in vec3 outward;
in float groundHeight;

void main() {
  float extent = max(worldSize.x, worldSize.y);
  float height = point.y / exaggeration;
  float buried = (groundHeight - height) * exaggeration / extent;

  vec2 inBeds = vec2((point.x + point.z) / extent * 0.12, point.y / extent * 2.0 - buried * 0.8);
  vec3 colour = bedColour(texture(noise, inBeds).z, buried);
  // The shallows are thinner than a pixel from afar, and would show as dashes along the top.
  float depth = max(water - height, 2.0 * fwidth(height));
  if (buried < 0.0 && groundHeight < water) colour = mix(SHALLOWS, DEEPS, murk(depth));

  colour *= 0.75 * daylight(outward) + 0.33 * HAZE.g;
  gl_FragColor = onScreen(throughAir(colour, point - cameraPosition));
}
