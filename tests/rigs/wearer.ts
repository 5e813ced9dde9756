// Someone in Monado's headset, who points at panels and knows when knoll-vr has seen what they did.
// Places are [x, y, z] in the room's metres.
import type { Monado } from "./monado.ts";
import type { Visit } from "./visit.ts";

type Place = number[];

/** A panel as client-vr/headset/sculptor/panel.c lays it out. The heights of rows are in ems. */
export interface Panel {
  middle: Place;
  faces: Place;
  width: number;
  em: number;
  rows: number[];
}

export const ROW = { heading: 1.755, line: 1.35, buttons: 2.4 };
const GAP = 0.35;
/** Where the left hand is held, to wear the menu. */
export const WRIST = [-0.1, 1.25, -0.3];

const along = (from: Place, way: Place, by: number) => from.map((part, i) => part + by * way[i]);
const unit = (way: Place) => way.map((part) => part / Math.hypot(...way));
const distance = (a: Place, b: Place) => Math.hypot(...along(a, b, -1));

function heightOf({ em, rows }: Pick<Panel, "em" | "rows">): number {
  return em * rows.reduce((sum, row) => sum + row + GAP, 3 * GAP);
}

/** The middle of a row's button, which is `index` of `count`. Rows count from the end if below 0. */
export function buttonOf(panel: Panel, row: number, index = 0, count = 1): Place {
  const [x, y, z] = unit(along(panel.faces, panel.middle, -1));
  const right = unit([z, 0, -x]);
  const up = [y * right[2], z * right[0] - x * right[2], -y * right[0]];
  const above = heightOf({ em: panel.em, rows: panel.rows.slice(0, row) }) - GAP * panel.em;
  const rise = heightOf(panel) / 2 - above - (panel.em * panel.rows.at(row)) / 2;
  return along(along(panel.middle, up, rise), right, panel.width * ((index + 0.5) / count - 0.5));
}

export class Wearer {
  private head: Place = [0, 1.6, 0.2];
  private pitch = -40;
  private right: Place = [0.2, 1.3, -0.1];
  private nods = 0;

  constructor(
    readonly visit: Visit,
    readonly monado: Monado,
  ) {}

  async look(from: Place, pitch: number) {
    [this.head, this.pitch] = [from, pitch];
    await this.hold("right", this.right);
  }

  /** Puts a hand somewhere, or leaves it if `at` is undefined, and changes what else is given. */
  async hold(side: string, at?: Place, changes = {}) {
    this.right = side === "right" && at ? at : this.right;
    this.monado.hand(side, { active: true, ...(at && { at }), ...changes });
    // Poses are read after buttons, so the first frame with the new head may have the old buttons.
    await this.nod();
    await this.nod();
  }

  async aim(target: Place) {
    const [x, y, z] = unit(along(target, this.right, -1));
    await this.hold("right", undefined, { turn: unit([y, -x, 0, 1 - z]) });
  }

  async click(side: string, button: string) {
    await this.hold(side, undefined, { [button]: 1 });
    await this.hold(side, undefined, { [button]: 0 });
  }

  /** Points the right hand at it from the hip, and pulls the trigger. */
  async press(target: Place) {
    await this.hold("right", [0.2, 1.3, -0.05]);
    await this.aim(target);
    await this.click("right", "trigger");
  }

  /** Opens the menu, which has those rows, on the left wrist, and presses a button of it. */
  async choose(rows: number[], row: number, index = 0, count = 1) {
    const size = { em: 0.012, width: 0.24, rows };
    const middle = along(WRIST, [0, 1, 0], 0.05 + heightOf(size) / 2);
    await this.hold("left", WRIST);
    await this.click("left", "stickClick");
    await this.press(buttonOf({ ...size, middle, faces: this.head }, row, index, count));
  }

  async gesture(from: Place, to: Place) {
    await this.hold("right", from, { turn: [0, 0, 0, 1] });
    await this.hold("right", from, { trigger: 1 });
    await this.hold("right", to);
    await this.hold("right", to, { trigger: 0 });
  }

  /** Shifts the head a little, until others see that. Its distance from a hand tells, at any scale. */
  private async nod() {
    const at = along(this.head, unit(along(this.head, this.right, -1)), 0.001 * (this.nods++ % 4));
    this.monado.head(at, this.pitch);
    const isSeen = () => {
      const { head, right, scale } = this.visit.body ?? {};
      const apart = head && right ? distance(head.at, right.at) / scale : Number.NaN;
      return Math.abs(apart - distance(at, this.right)) < 0.0003;
    };
    await this.visit.wait(isSeen, "a frame");
  }
}
