// The natural colours of ground and water.

uniform bool isWet;

// Natural ground is plants, under rock, under snow, under sand. Each share is from 0 to 1.
struct Nature {
  float wooded, heath;
  float rock, snow, sand;
};

// `altitude` is 0 at the shore and 1 at the summits; `grain` is four noises about 0.
Nature natureOf(float altitude, float steepness, float hollow, vec4 grain) {
  float zone = altitude + 0.16 * grain.x + 0.07 * grain.w - 0.10 * hollow;
  float bare = steepness + 0.12 * grain.z + 0.10 * grain.w + 0.30 * smoothstep(0.4, 0.8, zone) - 0.08 * hollow;
  float beach = isWet ? smoothstep(0.022, 0.008, altitude + 0.015 * grain.z) : 0.0;
  return Nature(
    smoothstep(0.07, 0.28, altitude + 0.2 * grain.y + 0.5 * steepness + 0.2 * hollow),
    smoothstep(0.36, 0.58, zone),
    smoothstep(0.29, 0.41, bare),
    smoothstep(0.68, 0.76, zone + 0.3 * hollow - 0.32 * steepness),
    beach * smoothstep(0.35, 0.15, steepness));
}

vec3 natureColour(Nature nature, vec4 grain) {
  vec3 colour = mix(paint(104, 138, 70), paint(140, 152, 82), clamp(0.4 + 1.6 * grain.y, 0.0, 1.0));
  colour = mix(colour, paint(58, 98, 56) * (1.0 + 0.7 * grain.z), nature.wooded);
  colour = mix(colour, paint(136, 134, 88), nature.heath);
  vec3 rock = mix(paint(104, 99, 92), paint(150, 144, 132), clamp(0.5 + 1.5 * grain.z, 0.0, 1.0));
  colour = mix(colour, rock, nature.rock);
  colour = mix(colour, paint(232, 234, 236), nature.snow);
  return mix(colour, paint(208, 194, 152), nature.sand);
}

vec3 landColour(float altitude, float steepness, float hollow, vec4 grain) {
  return natureColour(natureOf(altitude, steepness, hollow, grain), grain);
}

vec3 waterColour(vec3 bed, float depth, vec3 sight, vec4 grain) {
  float murky = murk(depth);
  vec3 colour = mix(bed, mix(SHALLOWS, DEEPS, murky), min(0.35 + 2.2 * murky, 0.97));
  float grazing = 1.0 + sight.y + 0.10 * grain.w;
  colour = mix(colour, HAZE, 0.4 * grazing * grazing * grazing * grazing);
  float foam = smoothstep(0.06, 0.0, murky + 0.04 * grain.w);
  return mix(colour, vec3(0.85), 0.45 * foam);
}

// Soil over beds of rock, where the world is cut. `buried` is a share of the world's extent.
vec3 bedColour(float bed, float buried) {
  vec3 rock = mix(paint(104, 84, 66), paint(172, 148, 118), bed);
  return mix(paint(70, 54, 40), rock, smoothstep(0.001, 0.006, buried));
}
