// Painted materials, blended over the natural ground.

uniform vec3 materialColours[7];

// How the ground takes the light.
struct Coat {
  vec3 colour;
  // Added to the normal, east and south.
  vec2 bumps;
  float gloss;
};

// `a` is the weights of grass, rock, sand and snow, and `second` of mud, gravel and dirt, with the
// packing.
// `grain` is four noises about 0 at the scale of hills, and `grit` four at the scale of cells.
Coat withPaint(Coat natural, vec4 a, vec4 second, vec3 inCells, vec4 grain, vec4 grit) {
  vec3 b = second.xyz;
  float bare = max(1.0 - dot(a, vec4(1.0)) - dot(b, vec3(1.0)), 0.0);

  // Where materials meet, each wins in patches, as on real ground, and does not just fade.
  vec4 patchy = grit + grain.wzwz;
  a *= a * max(1.0 + 2.0 * patchy, 0.1);
  b *= b * max(1.0 - 2.0 * patchy.xyz, 0.1);
  bare *= bare;
  float total = bare + dot(a, vec4(1.0)) + dot(b, vec3(1.0));

  float strata = sin(0.9 * inCells.y + 14.0 * grain.z + 3.0 * grit.x);
  float phase = 1.5 * inCells.x + 0.8 * inCells.z + 9.0 * grit.x + 30.0 * grain.z;
  float ripples = sin(phase) * max(1.0 - 0.5 * fwidth(phase), 0.0);
  float puddle = smoothstep(0.02, 0.10, grit.x + 0.5 * grain.w);
  float pebbles = clamp(9.0 * grit.w, -1.0, 1.0);

  vec3 colour = bare * natural.colour;
  colour += a.x * materialColours[0] * (1.0 + vec3(1.6, 0.6, 0.3) * grain.z + 0.9 * grit.w);
  colour += a.y * materialColours[1] * (1.0 + 0.16 * strata + 1.1 * grit.z);
  colour += a.z * materialColours[2] * (1.0 + 0.25 * grain.z + 0.04 * ripples);
  colour += a.w * materialColours[3];
  colour += b.x * materialColours[4] * (1.15 - 0.45 * puddle + 0.6 * grit.z);
  colour += b.y * materialColours[5] * (1.0 + 0.45 * pebbles + vec3(0.5, 0.2, -0.2) * grit.z);
  colour += b.z * materialColours[6] * (1.0 + 0.7 * grain.z + 0.9 * grit.z);

  vec2 bumps = bare * natural.bumps + a.z * vec2(0.09, 0.05) * ripples;
  bumps += grit.yz * (1.8 * a.y + 0.25 * a.w + 0.7 * b.x * (1.0 - puddle) + 0.7 * b.z);
  // Packed ground is darker and smoother, and packed snow is bluer.
  float packing = second.w;
  colour *= 1.0 - packing * mix(vec3(0.3), vec3(0.36, 0.28, 0.17), a.w / total);
  return Coat(colour / total, (1.0 - packing) * bumps / total, (b.x * puddle + 0.2 * a.w) / total);
}
