// Hatched, as a map shows what it does not know.
vec3 voidColour() {
  float hatch = line(mod(gl_FragCoord.x - gl_FragCoord.y, 10.0) - 5.0, 2.0);
  return paint(62, 60, 62) * (1.5 - 0.5 * sunk + 0.7 * hatch);
}

void main() {
  Lie lie = lieHere();
  vec3 colour = colourOf(lie);
  if (lie.isVoid) colour = voidColour();
  gl_FragColor = onScreen(withRings(colour, point.xz, length(sight)));
}
