uniform vec2 worldSize;
uniform float baseHeight;
uniform float exaggeration;
uniform sampler2D noise;

in vec3 sight;

// Straight down, as a share of the haze.
const vec3 NADIR = vec3(0.40, 0.48, 0.58);

// The soft shadow of the world's block on a table that is otherwise not drawn.
float shadow(vec3 direction) {
  float reach = (baseHeight * exaggeration - cameraPosition.y) / min(direction.y, -1e-4);
  float blur = 0.045 * max(worldSize.x, worldSize.y);
  vec2 spot = cameraPosition.xz + direction.xz * reach + SUN.xz * blur * 0.4;
  float outside = length(max(abs(spot - worldSize / 2.0) - worldSize / 2.0, 0.0)) / blur;
  return 0.55 / (1.0 + outside * (2.0 + 5.0 * outside));
}

vec3 withSun(vec3 colour, vec3 direction) {
  float away = distance(direction, SUN);
  float disc = 8.0 * smoothstep(0.013, 0.009, away) + 0.5 / (1.0 + away * (30.0 + 500.0 * away));
  return colour + SUNLIGHT * disc * smoothstep(-0.01, 0.01, direction.y);
}

// A still, high layer. It is lighter on the side of the sun.
vec3 withClouds(vec3 colour, vec3 direction) {
  vec2 spot = direction.xz / (max(direction.y, 0.0) + 0.12) * vec2(0.11, 0.16);
  vec4 puffs = texture(noise, spot) - 0.5;
  float thick = puffs.x + 0.2 * puffs.y;
  float lit = clamp(0.6 + 5.0 * (puffs.x + 0.5 - texture(noise, spot + 0.012 * SUN.xz).x), 0.0, 1.0);
  vec3 cloud = 0.7 * hazeTowards(direction) + SUNLIGHT * (0.1 + 0.3 * lit);
  return mix(colour, cloud, 0.85 * smoothstep(0.03, 0.26, thick) * smoothstep(0.01, 0.16, direction.y));
}

void main() {
  vec3 direction = normalize(sight);
  vec3 colour = withSun(skyTowards(direction), direction);
#ifdef FULL
  colour = withClouds(colour, direction);
#endif
  colour = mix(colour, NADIR * HAZE, smoothstep(0.0, 1.1, -direction.y));
  gl_FragColor = onScreen(toneMapped(colour * (1.0 - shadow(direction))));
  // Less than a step of noise, or so even a fade would show as bands.
  gl_FragColor.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
}
