// Finds the piece of scenery that a ray meets first.
import type { Area } from "../world/grid.ts";
import type { Ray, Surface } from "../world/surface.ts";
import { kinOf } from "./kin.ts";
import type { Scenery } from "./scenery.ts";
import type { SceneryObject } from "./wire.ts";

/** Of a tree: its trunk's share of the radius, and where its crown begins, of the height. */
const TRUNK = 0.12;
const CROWN_FROM = 0.15;

function passesOver({ origin, direction }: Ray, { west, north, east, south }: Area): boolean {
  const xs = [west, east].map((x) => (x - origin.x) / direction.x);
  const ys = [north, south].map((y) => (y - origin.y) / direction.y);
  const enter = Math.max(Math.min(...xs), Math.min(...ys), 0);
  return !(enter > Math.min(Math.max(...xs), Math.max(...ys)));
}

/** How far along the ray it enters an upright ellipsoid about the origin; Infinity if never. */
function enters({ origin, direction }: Ray, radius: number, middle: number, half: number): number {
  const from = [origin.x / radius, origin.y / radius, (origin.z - middle) / half];
  const step = [direction.x / radius, direction.y / radius, direction.z / half];
  const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const [a, b, c] = [dot(step, step), dot(from, step), dot(from, from) - 1];
  const distance = (-b - Math.sqrt(b * b - a * c)) / a;
  return distance > 0 ? distance : Infinity;
}

/** The ray is from the object's foot. A tree is a crown on a trunk, and all else a dome. */
function meets(ray: Ray, { recipe, scale }: SceneryObject): number {
  const [radius, top] = [recipe.radius * scale, recipe.top * scale];
  if (kinOf(recipe).model !== "tree") return enters(ray, radius, 0, top);
  const half = (top * (1 - CROWN_FROM)) / 2;
  return Math.min(enters(ray, radius, top - half, half), enters(ray, TRUNK * radius, 0, top));
}

/** The ground's heights are drawn `exaggeration` times as large, and the scenery's are not. */
export function pickScenery(
  scenery: Scenery,
  surface: Surface,
  ray: Ray,
  exaggeration: number,
): SceneryObject | null {
  const { origin } = ray;
  const onGround = surface.pick(ray);
  const length = Math.hypot(ray.direction.x, ray.direction.y, ray.direction.z);
  let nearest = onGround
    ? Math.hypot(onGround.x - origin.x, onGround.y - origin.y, onGround.z - origin.z) / length
    : Infinity;
  let picked: SceneryObject | null = null;
  const direction = { ...ray.direction, z: ray.direction.z * exaggeration };
  for (const object of scenery.inCells((cell) => passesOver(ray, cell))) {
    const foot = surface.ground.heightAt(object.x, object.y);
    if (foot === null) continue;
    const z = (origin.z - foot) * exaggeration;
    const fromFoot = { x: origin.x - object.x, y: origin.y - object.y, z };
    const distance = meets({ origin: fromFoot, direction }, object);
    if (distance < nearest) [nearest, picked] = [distance, object];
  }
  return picked;
}
