// The camera: it looks at a target from some distance, heading and pitch. All in scene space.
import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Mode } from "../net/viewpoint.ts";

const FIELD_OF_VIEW = { orbit: 38, top: 38, walk: 60 };
export const START = { heading: -0.55, pitch: 0.58 };
const PITCH = { least: 0.03, most: Math.PI / 2 - 0.001 };
/** The shares of the screen that the whole world may fill when it is framed. */
const FILL = { width: 0.82, height: 0.82 };
/** On an upright screen width is scarce, so the world is seen more squarely, and more from above. */
const UPRIGHT = {
  aspect: 0.8,
  angles: { heading: -0.1, pitch: 1.05 },
  fill: { width: 0.97, height: 0.66 },
  /** A world so many times wider than it is deep is seen from the east, to lie along the screen. */
  wide: 1.5,
};
/** The eye stays a quarter of `nearest` above the ground. */
const WALKING = { nearest: 6.8, pitch: -0.7 };
const CLOSE_UP = { fill: 0.55, pitch: 0.9 };
/** How far up or down a walker can look. */
const NECK = 1.4;

/** Angles are radians: clockwise from north, and down from level. A walker's distance is 0. */
export interface Pose {
  target: Vector3;
  distance: number;
  heading: number;
  pitch: number;
  /** Degrees. */
  fieldOfView: number;
}

export interface Confines {
  /** Round the world. */
  box: Box3;
  /** The height of the ground under an eye. */
  floor: (eye: Vector3) => number;
  eyeHeight: number;
  /** Between two poses that are within the confines, it need only keep out of the ground. */
  isFlying: boolean;
}

export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW.orbit);
  mode: Mode = "orbit";
  readonly target = new Vector3();
  distance = 1;
  private heading = START.heading;
  private pitch = START.pitch;
  /** There is scenery, so the eye may come down to a walker's height, and look up. */
  canWalk = false;
  private nearestToGround = 0;
  private farthest = Infinity;

  get pose(): Pose {
    const { target, distance, heading, pitch, camera } = this;
    return { target: target.clone(), distance, heading, pitch, fieldOfView: camera.fov };
  }

  set pose({ target, fieldOfView, ...rest }: Pose) {
    Object.assign(this, rest);
    this.target.copy(target);
    this.camera.fov = fieldOfView;
    this.camera.updateProjectionMatrix();
    this.place();
  }

  /** Takes the nearest pose that the mode allows. */
  adopt(mode: Mode, pose: Omit<Pose, "fieldOfView">): void {
    this.mode = mode;
    const aloft = MathUtils.clamp(pose.distance, this.nearest / 4, 2 * this.farthest);
    const [distance, pitch] = [mode === "walk" ? 0 : aloft, this.allowedPitch(pose.pitch)];
    this.pose = { ...pose, distance, pitch, fieldOfView: FIELD_OF_VIEW[mode] };
  }

  /** Shows all the points, and from now on comes no closer than `nearest`. */
  frame(points: Vector3[], nearest: number): void {
    const box = new Box3().setFromPoints(points);
    if (this.mode === "top") this.adopt("top", { ...this.pose, heading: 0 });
    else this.adopt("orbit", { ...this.pose, ...this.anglesToFrame(box) });
    box.getCenter(this.target);
    this.distance = 2 * box.min.distanceTo(box.max);
    // Perspective makes the near corners stick out, so fitting takes a few rounds.
    for (let round = 0; round < 8; round++) this.fit(points);
    this.nearestToGround = Math.min(nearest, this.distance / 2);
    this.farthest = 3 * this.distance;
    this.place();
  }

  /** Looks down on some points from the same heading, with room round them for the panels. */
  approach(points: Vector3[]): void {
    if (this.mode === "walk") this.adopt("orbit", this.pose);
    const box = new Box3().setFromPoints(points);
    const span = box.min.distanceTo(box.max) / Math.min(this.camera.aspect, 1);
    const distance = span / CLOSE_UP.fill / this.screenHeightAtOneMetre;
    box.getCenter(this.target);
    this.pitch = Math.max(this.pitch, CLOSE_UP.pitch);
    this.distance = MathUtils.clamp(distance, this.nearest, this.farthest);
    this.place();
  }

  turn(heading: number, pitch: number): void {
    this.heading += heading;
    this.pitch = this.allowedPitch(this.pitch + pitch);
    this.place();
  }

  /** Slides the ground by so many screen heights, as measured at the target. */
  pan(right: number, down: number): void {
    const span = this.distance * this.screenHeightAtOneMetre;
    const forward = down / Math.max(Math.sin(this.pitch), 0.3);
    this.slide(-span * right, span * forward);
  }

  /** Moves it level, by metres. */
  slide(right: number, ahead: number): void {
    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    this.target.x += ahead * sin + right * cos;
    this.target.z -= ahead * cos - right * sin;
    this.place();
  }

  /** Scales the distance, keeping `anchor` where it is on the screen. */
  zoom(factor: number, anchor: Vector3): void {
    const range = this.camera.position.distanceTo(anchor);
    const least = Math.min(this.nearest / range, 1);
    const scale = MathUtils.clamp(factor, least, Math.max(this.farthest / this.distance, 1));
    this.target.sub(anchor).multiplyScalar(scale).add(anchor);
    this.distance *= scale;
    this.place();
  }

  /** Takes a point on the line of sight as the target, which leaves the picture as it is. */
  focus(point: Vector3): void {
    this.target.copy(point);
    this.distance = this.camera.position.distanceTo(point);
  }

  /** Keeps the target near the world and the eye above it, and clips to what can be seen. */
  confine({ box, floor, eyeHeight, isFlying }: Confines): void {
    const { camera, target } = this;
    const reach = box.clone().expandByScalar(this.distance / 2);
    if (!isFlying) reach.clampPoint(target, target);
    this.place();
    const ground = floor(camera.position);
    const isOnFoot = this.mode === "walk" && !isFlying;
    const clearance = isOnFoot
      ? eyeHeight
      : Math.min(this.nearest / 4, isFlying ? eyeHeight : Infinity);
    const lift = ground + clearance - camera.position.y;
    target.y += isOnFoot ? lift : Math.max(lift, 0);
    this.place();
    const headroom = Math.min(this.distance, camera.position.y - ground);
    camera.near = Math.max(
      headroom / 16,
      this.mode === "walk" ? eyeHeight / 6 : 0,
      eyeHeight / 1000,
    );
    camera.far = 2 * (box.distanceToPoint(camera.position) + box.min.distanceTo(box.max));
    camera.updateProjectionMatrix();
  }

  get screenHeightAtOneMetre(): number {
    return 2 * Math.tan(MathUtils.degToRad(this.camera.fov / 2));
  }

  private get nearest(): number {
    return Math.min(this.nearestToGround, this.canWalk ? WALKING.nearest : Infinity);
  }

  private get isUpright(): boolean {
    return this.camera.aspect < UPRIGHT.aspect;
  }

  private anglesToFrame(box: Box3): typeof START {
    if (!this.isUpright) return START;
    const { x, z } = box.getSize(new Vector3());
    const { heading, pitch } = UPRIGHT.angles;
    return { heading: x > UPRIGHT.wide * z ? heading - Math.PI / 2 : heading, pitch };
  }

  private allowedPitch(pitch: number): number {
    if (this.mode === "top") return PITCH.most;
    if (this.mode === "walk") return MathUtils.clamp(pitch, -NECK, NECK);
    return MathUtils.clamp(pitch, this.canWalk ? WALKING.pitch : PITCH.least, PITCH.most);
  }

  private place(): void {
    const { camera, heading, pitch } = this;
    camera.rotation.set(-pitch, -heading, 0, "YXZ");
    camera.position.set(0, 0, this.distance).applyEuler(camera.rotation).add(this.target);
    camera.updateMatrixWorld();
  }

  private fit(points: Vector3[]): void {
    this.place();
    const seen = new Box3().setFromPoints(
      points.map((point) => point.clone().project(this.camera)),
    );
    const [middle, size] = [seen.getCenter(new Vector3()), seen.getSize(new Vector3())];
    this.pan((-middle.x * this.camera.aspect) / 2, middle.y / 2);
    const { width, height } = this.isUpright ? UPRIGHT.fill : FILL;
    this.distance *= Math.sqrt(Math.max(size.x / width, size.y / height) / 2);
  }
}
