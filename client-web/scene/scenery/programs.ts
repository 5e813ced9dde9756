// The scenery's shaders, and the uniforms that they add to the ground's.
import {
  CustomBlending,
  type DataTexture,
  DoubleSide,
  GLSL3,
  OneFactor,
  ShaderMaterial,
  type Texture,
  ZeroFactor,
} from "three";
import card from "../../../common/look/shaders/card.glsl";
import foliage from "../../../common/look/shaders/foliage.glsl";
import views from "../../../common/look/shaders/views.glsl";
import { CELL } from "../../scenery/cells.ts";
import { AIR, type Materials } from "../materials.ts";
import { NO_GROUND } from "./footing.ts";
import bakeFragment from "./shaders/bake.fragment.glsl";
import bakeVertex from "./shaders/bake.vertex.glsl";
import impostorFragment from "./shaders/impostor.fragment.glsl";
import impostorVertex from "./shaders/impostor.vertex.glsl";
import lighting from "./shaders/lighting.glsl";
import meshFragment from "./shaders/mesh.fragment.glsl";
import meshVertex from "./shaders/mesh.vertex.glsl";
import placing from "./shaders/placing.glsl";
import shadow from "./shaders/shadow.glsl";
import { TABLE_WIDTH } from "./table.ts";

export const VIEWS_ROUND = 8;
export const VIEWS_UP = 4;
export const VIEW_PIXELS = 64;
export const GROWTH_SECONDS = 0.9;

const DEFINES = {
  CELL,
  TABLE_WIDTH,
  VIEWS_ROUND,
  VIEWS_UP,
  VIEW_PIXELS,
  GROWTH_SECONDS,
  NO_GROUND: NO_GROUND.toFixed(1),
};

/** Alpha picks the samples, and is kept out of the canvas, which would let the page show through. */
const SOFT_EDGES = {
  alphaToCoverage: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
};

function makeUniforms(shared: Materials["uniforms"]) {
  const table = () => ({ value: null as DataTexture | null });
  const { sun, sunlight, skylight, haze, glow, hazeDistance, pixelAngle } = shared;
  const { shadowMap, sunAxes, shadowSquares, shadowDepths, shadowTexel } = shared;
  return {
    ...{ sun, sunlight, skylight, haze, glow, hazeDistance, pixelAngle },
    ...{ shadowMap, sunAxes, shadowSquares, shadowDepths, shadowTexel },
    objects: table(),
    feet: table(),
    lies: table(),
    meshShares: table(),
    uses: table(),
    cells: table(),
    now: { value: 0 },
    atlasColours: { value: null as Texture | null },
    atlasRelief: { value: null as Texture | null },
    atlasSize: { value: [1, 1] },
    // Of one draw
    firstUse: { value: 0 },
    firstCell: { value: 0 },
    meshExtent: { value: [1, 1] },
    castSquare: { value: [0, 0, 1] },
  };
}

export class Programs {
  /** Each is described where a shader declares it. */
  readonly uniforms: ReturnType<typeof makeUniforms>;
  readonly mesh: ShaderMaterial;
  readonly impostor: ShaderMaterial;
  readonly caster: ShaderMaterial;
  readonly bake: ShaderMaterial;

  constructor(materials: Materials) {
    this.uniforms = makeUniforms(materials.uniforms);
    const light = [AIR, foliage, shadow, lighting];
    const stand = [AIR, foliage, placing];
    const corners = [...stand, views, impostorVertex];
    const face = [...light, card, impostorFragment];
    this.mesh = this.link([...stand, meshVertex], [...light, meshFragment]);
    this.impostor = this.link(corners, face);
    this.impostor.setValues(SOFT_EDGES);
    this.caster = this.link(corners, face, { CASTING: 1 });
    this.bake = this.link([views, bakeVertex], [bakeFragment]);
    this.bake.glslVersion = GLSL3;
  }

  private link(vertex: string[], fragment: string[], defines = {}): ShaderMaterial {
    return new ShaderMaterial({
      uniforms: this.uniforms,
      defines: { ...DEFINES, ...defines },
      side: DoubleSide,
      vertexShader: vertex.join("\n"),
      fragmentShader: fragment.join("\n"),
    });
  }
}
