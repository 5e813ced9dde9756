// What the ground is like between its samples. Each texture is laid along all three axes, so that
// cliffs do not stretch it, and soil and rock at three sizes that follow the distance.

uniform mediump sampler2DArray textures;

const float SOIL = 0.0, ROCK = 1.0, GRASS = 2.0, SAND = 3.0, PEBBLES = 4.0;
// Metres. Every texture up to this size repeats within it, so the eye's place can be kept small.
const float PERIOD = 1024.0;
const mat2 ASKEW = mat2(0.75, 0.5, -0.5, 0.75);

// All are about 0.
struct Texture {
  float height;
  float tone;
  // Added to the normal.
  vec3 bumps;
};

struct Spot {
  // How much it faces along each axis.
  vec3 facing;
  // From this pixel's place to the next ones'.
  vec3 across;
  vec3 down;
};

Spot spotOn(vec3 normal) {
  vec3 facing = max(normal * normal - 0.2, 0.0);
  facing *= facing;
  return Spot(facing / dot(facing, vec3(1.0)), dFdx(sight), dFdy(sight));
}

// `laid` takes metres to the texture's own axes. The slopes come back along those of `at`.
vec4 texelAt(float layer, mat2 laid, float span, vec2 at, vec2 across, vec2 down) {
  vec4 texel = textureGrad(textures, vec3(laid * at / span, layer), laid * across / span, laid * down / span) - 0.5;
  return vec4(texel.x, texel.yz * laid, texel.w);
}

void addTexture(inout Texture sum, float weight, Spot spot, float layer, float span, bool isAskew) {
  if (weight <= 0.0) return;
  vec3 at = 4.0 * span <= PERIOD ? mod(cameraPosition, PERIOD) + sight : point;
  mat2 laid = isAskew ? ASKEW : mat2(1.0);
  vec4 top = vec4(0.0), east = top, south = top;
  // On a wall it is flattened, as beds of rock are.
  mat2 upright = laid * mat2(1.0, 0.0, 0.0, 2.0);
  vec3 shares = weight * spot.facing;
  if (shares.y > 0.0) top = shares.y * texelAt(layer, laid, span, at.xz, spot.across.xz, spot.down.xz);
  if (shares.x > 0.0) east = shares.x * texelAt(layer, upright, span, at.zy, spot.across.zy, spot.down.zy);
  if (shares.z > 0.0) south = shares.z * texelAt(layer, upright, span, at.xy, spot.across.xy, spot.down.xy);
  sum.height += top.x + east.x + south.x;
  sum.tone += top.w + east.w + south.w;
  sum.bumps -= vec3(top.y + south.y, east.z + south.z, top.z + east.y);
}

// Sizes that the samples themselves can show are left out, lest it make up hills.
Texture fractalTexture(Spot spot, float layer) {
  float octaves = 0.5 * log2(200.0 * pixelAngle * length(sight));
  float first = floor(octaves);
  vec3 weights = vec3(1.0 - (octaves - first), 1.0, octaves - first);
  float largest = max(48.0 * max(cell.x, cell.y), 128.0);
  Texture sum = Texture(0.0, 0.0, vec3(0.0));
  for (int octave = 0; octave < 3; octave++) {
    float power = first + float(octave);
    float span = exp2(2.0 * power);
    float weight = weights[octave] * smoothstep(4.0 * largest, largest, span);
    addTexture(sum, weight, spot, layer, span, mod(power, 2.0) > 0.5);
  }
  return sum;
}

// At its true size. It is laid twice, and `choice` picks between the two in patches.
void addCloseTexture(inout Texture sum, float weight, Spot spot, float layer, float span, float choice) {
  weight *= smoothstep(0.06 * span, 0.01 * span, pixelAngle * length(sight));
  addTexture(sum, weight * choice, spot, layer, span, true);
  addTexture(sum, weight * (1.0 - choice), spot, layer, span, false);
}
