// Water: its bed seen through it, the sky and the sun on it, and foam along its shore.

// `ripples` tilt its surface, and `patchy` is a noise about 0.
vec3 seaColour(vec3 bed, float depth, float sunny, vec2 ripples, float patchy) {
  vec3 direction = normalize(sight);
  vec3 light = lightOn(vec3(0.0, 1.0, 0.0), sunny);
  float murky = murk(depth);
  float opacity = min(0.35 * smoothstep(0.0, 0.02, murky) + 2.2 * murky, 0.97);
  vec3 colour = mix(bed, mix(SHALLOWS, DEEPS, murky) * light, opacity);

  vec3 normal = normalize(vec3(ripples.x, 1.0, ripples.y));
  vec3 mirrored = reflect(direction, normal);
  mirrored.y = abs(mirrored.y);
  float grazing = 1.0 - abs(dot(direction, normal));
  float fresnel = 0.03 + 0.75 * (grazing * grazing) * (grazing * grazing) * grazing;
  vec3 offSun = mirrored - SUN;
  float glint = 1.0 / (1.0 + 60.0 * dot(offSun, offSun));
  colour = mix(colour, skyTowards(mirrored) + SUNLIGHT * (5.0 * sunny * glint * glint), fresnel);

  float surf = murky + 0.03 * patchy;
  float foam = smoothstep(0.045, 0.0, surf);
#ifdef FULL
  // Near enough to be told apart, it lies in lines.
  float lines = smoothstep(0.55, 1.0, cos(420.0 * surf) + 1.5 * patchy);
  foam *= mix(1.5 * lines, 0.7, smoothstep(0.002, 0.008, fwidth(murky)));
#endif
  return mix(colour, 0.85 * light, 0.45 * foam);
}
