// How scenery looks, in the browser and in a headset.

// Makes each object a little lighter or darker, and warmer or cooler, than others of its mesh.
vec3 tintAt(vec2 place) {
  vec2 chance = fract(place * 7.31 + place.yx * 3.17) - 0.5;
  return 1.0 + 0.24 * chance.x + vec3(0.16, 0.02, -0.08) * chance.y;
}

// The sunlit ground lights what faces it, and the sun comes a little way round a crown.
vec3 bouncedLight(vec3 normal, float sunny) {
  float wrapped = max(0.6 - abs(dot(normal, SUN)), 0.0) * 0.22 * sunny;
  return SUNLIGHT * (max(SUN.y, 0.0) * (0.27 - 0.17 * normal.y) + wrapped);
}

// Of an impostor, read at some level. Magnified, an edge is kept sharp; from afar, a thin crown must
// not vanish.
float cardCover(float alpha, float level) {
  return (alpha - 0.4 + 0.06 * level) * (level > 0.0 ? 2.5 : 4.0) + 0.5;
}
