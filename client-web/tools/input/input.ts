// Gives the pointer, the wheel and the keys to the camera and the tools.
import { dragCamera } from "../camera.ts";
import type { Drag, Pointing } from "../tool.ts";
import type { Toolbox } from "../toolbox.ts";
import { Fingers, type PointerHandler } from "./fingers.ts";
import { isTyping, ownActionFor } from "./keys.ts";
import { Steering } from "./steering.ts";
import { ScrollReader } from "./wheel.ts";

const [LEFT, RIGHT, PEN_ERASER] = [0, 2, 5];
/** Wheel pixels that double the distance. */
const DOUBLING = { wheel: 400, pinch: 80 };
/** By WheelEvent.deltaMode: pixels in a pixel, a line and a page. */
const WHEEL_UNITS = [1, 32, 400];
const NOTCH_PIXELS = 100;
const NOTCHES_BY_KEY = new Map([
  ["ArrowUp", 1],
  ["ArrowDown", -1],
]);

/** The canvas fills the window. */
function pointing(event: MouseEvent): Pointing {
  const isAdding = event.ctrlKey || event.metaKey;
  const at = { x: event.clientX, y: event.clientY, time: event.timeStamp, isAdding };
  const isPen = event instanceof PointerEvent && event.pointerType === "pen";
  return isPen ? { ...at, pressure: event.pressure } : at;
}

export class Input implements PointerHandler {
  private readonly listening = new AbortController();
  private readonly fingers: Fingers;
  private readonly steering: Steering;
  private readonly scrolls = new ScrollReader();
  private readonly stopFollowing: () => void;
  private drag: { pointer: number; drag: Drag } | null = null;
  private isSpaceDown = false;

  constructor(private readonly toolbox: Toolbox) {
    const { canvas } = toolbox.view;
    const options = { signal: this.listening.signal, passive: false };
    this.fingers = new Fingers(toolbox.view.pilot, this);
    this.steering = new Steering(toolbox.view.pilot);
    this.stopFollowing = toolbox.view.pilot.viewpoint.subscribe(() => {
      if (!this.drag) toolbox.hoverAgain();
    });
    const pass = (action: keyof PointerHandler) => (event: PointerEvent) => {
      const handler = event.pointerType === "touch" ? this.fingers : this;
      handler[action](event);
    };
    canvas.addEventListener("pointerdown", pass("press"), options);
    canvas.addEventListener("pointermove", pass("move"), options);
    canvas.addEventListener("pointerup", pass("release"), options);
    canvas.addEventListener("lostpointercapture", pass("release"), options);
    canvas.addEventListener("pointerleave", () => toolbox.hover(null), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    canvas.addEventListener("wheel", (event) => this.wheel(event), options);
    window.addEventListener("keydown", (event) => this.key(event), options);
    window.addEventListener("keyup", (event) => this.steering.release(event), options);
    window.addEventListener("blur", () => this.steering.stop(), options);
    for (const type of ["keydown", "keyup", "blur"]) {
      window.addEventListener(type, (event) => this.followSpace(event), options);
    }
  }

  dispose(): void {
    this.listening.abort();
    this.fingers.forget();
    this.steering.stop();
    this.stopFollowing();
    this.interrupt({ x: 0, y: 0, time: performance.now() });
  }

  press(event: PointerEvent): void {
    if (this.drag) return;
    // A setting that is being typed takes effect before the stroke that follows it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const { pressFilter } = this.toolbox;
    const begin = () => this.beginDrag(event);
    const drag = pressFilter ? pressFilter(pointing(event), event, begin) : begin();
    if (!drag) return;
    this.drag = { pointer: event.pointerId, drag };
    this.toolbox.view.canvas.setPointerCapture(event.pointerId);
  }

  /** Whatever is not for the tool orbits. */
  private beginDrag(event: PointerEvent): Drag | null {
    const { view, isSuspended } = this.toolbox;
    const tool = this.toolbox.tool.value;
    const at = pointing(event);
    if (this.isSpaceDown) return dragCamera(view, "pan", at);
    const isForTool = !event.altKey && !isSuspended.value;
    const isLeft = isForTool && event.button === LEFT;
    if (event.shiftKey) return (isLeft && tool.smooth?.(at)) || dragCamera(view, "pan", at);
    if (isLeft) return tool.press(at, Boolean(at.isAdding && tool.smooth && tool.rightHint));
    const isRight = event.button === RIGHT || event.button === PEN_ERASER;
    const inverse = isForTool && isRight && tool.rightHint ? tool.press(at, true) : null;
    return inverse ?? dragCamera(view, "turn", at);
  }

  move(event: PointerEvent): void {
    if (!this.drag) this.toolbox.hover(pointing(event));
    if (this.drag?.pointer !== event.pointerId) return;
    // A slow page gets one event a frame, which carries those in between.
    const between = event.getCoalescedEvents?.() ?? [];
    for (const each of between.length > 0 ? between : [event]) this.drag.drag.move(pointing(each));
    this.toolbox.track(pointing(event));
  }

  release(event: PointerEvent): void {
    if (this.drag?.pointer !== event.pointerId) return;
    if (event.type === "pointerup") this.drag.drag.end(pointing(event));
    else this.interrupt(pointing(event));
    this.drag = null;
    this.toolbox.hover(pointing(event));
  }

  /** Ends a drag that was not let go of, if it can with no effect. */
  private interrupt(at: Pointing): void {
    const drag = this.drag?.drag;
    this.drag = null;
    if (drag?.abandon) drag.abandon();
    else drag?.end(at);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { pilot } = this.toolbox.view;
    const device = this.scrolls.deviceOf(event);
    const [right, down] = [event.deltaX, event.deltaY].map(
      (delta) => delta * WHEEL_UNITS[event.deltaMode],
    );
    if (this.drag?.drag.nudge) {
      this.drag.drag.nudge(-down / NOTCH_PIXELS);
    } else if (device === "trackpad" && !event.ctrlKey && !event.metaKey) {
      pilot.focus();
      pilot[event.altKey ? "turn" : "pan"](-right, -down);
    } else if (Math.abs(right) > Math.abs(down)) {
      pilot.focus();
      pilot.pan(-right, 0);
    } else {
      pilot.zoom(2 ** (down / DOUBLING[device === "pinch" ? device : "wheel"]), pointing(event));
    }
    if (!this.drag) this.toolbox.hover(pointing(event));
  }

  private followSpace(event: Event): void {
    if (!(event instanceof KeyboardEvent) || event.code === "Space") {
      this.isSpaceDown = event.type === "keydown";
    }
  }

  private key(event: KeyboardEvent): void {
    // Enter in a box gives the keys back to the tools, so that Ctrl+Z is not taken as undoing text.
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.target.form) {
      event.target.blur();
    }
    const own = this.drag ? undefined : ownActionFor(event, this.toolbox);
    if (!own && isTyping(event)) return;
    if (!own && !this.drag?.drag.nudge && this.steering.press(event)) {
      event.preventDefault();
      return;
    }
    const action = this.drag
      ? this.actionInDrag(event, this.drag.drag)
      : (own ?? this.toolbox.keymap.actionFor(event));
    if (!action) return;
    event.preventDefault();
    action();
  }

  private actionInDrag({ key, timeStamp }: KeyboardEvent, drag: Drag): (() => void) | undefined {
    const notches = NOTCHES_BY_KEY.get(key);
    if (notches) return () => drag.nudge?.(notches);
    if (key !== "Escape" || !drag.abandon) return undefined;
    return () => this.interrupt({ x: 0, y: 0, time: timeStamp });
  }
}
