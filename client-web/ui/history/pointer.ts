// The pointer's part in the history: clicks on widgets, and choosing a spot or a region.
import { effect, signal, untracked } from "@preact/signals";
import { distance } from "../../base/plane.ts";
import { Aim } from "../../history/aim.ts";
import type { Box } from "../../net/history.ts";
import type { Pixel } from "../../scene/view.ts";
import type { WidgetLayer } from "../../scene/widgets/layer.ts";
import { widgetAt } from "../../scene/widgets/layout.ts";
import type { Drag, Pointing } from "../../tools/tool.ts";
import type { Toolbox } from "../../tools/toolbox.ts";

const BUTTONS = ["left", "middle", "right"] as const;
/** A press that moves further than this many pixels is a drag. */
const SLOP = 4;

type Button = (typeof BUTTONS)[number];

/** The next press on the terrain answers this, and does not go to the tool. */
export interface Question {
  kind: "spot" | "region";
  /** From where the press began to where it ended. */
  answer: (box: Box) => void;
}

export class HistoryPointer {
  readonly asking = signal<Question | null>(null);
  /** The region that is being dragged out. */
  readonly draft = signal<Box | null>(null);

  private readonly aim = new Aim();
  private readonly listening = new AbortController();
  private readonly stopWatching: () => void;
  /** Null while it is off the canvas, or pressed for a tool. */
  private at: Pixel | null = null;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly layer: WidgetLayer,
    private readonly onClick: (key: string, button: Button) => void,
  ) {
    const { canvas } = toolbox.view;
    const options = { signal: this.listening.signal };
    canvas.addEventListener("pointermove", (event) => this.move(event), options);
    canvas.addEventListener("pointerleave", () => this.point(null), options);
    toolbox.pressFilter = (at, event, otherwise) => this.press(at, event, otherwise);
    // A widget can come to the pointer, or leave it.
    this.stopWatching = effect(() => {
      layer.placed.value;
      untracked(() => this.point(this.at));
    });
  }

  dispose(): void {
    this.stopWatching();
    this.listening.abort();
    clearTimeout(this.timer);
    this.toolbox.pressFilter = null;
  }

  private move({ clientX, clientY, buttons }: PointerEvent): void {
    if (buttons === 0) this.point({ x: clientX, y: clientY });
  }

  private point(at: Pixel | null): void {
    this.at = at;
    clearTimeout(this.timer);
    const key = this.asking.peek() ? null : this.keyAt(at);
    const now = performance.now();
    const wait = (this.aim.point(at, key, now) ?? Infinity) - now;
    this.layer.hovered.value = wait <= 0 ? key : null;
    if (wait > 0 && wait < Infinity) this.timer = setTimeout(() => this.point(at), wait);
    // No ring promises a dab where a click would not make one.
    if (wait <= 0 || this.asking.peek()) this.toolbox.tool.peek().hover?.(null);
  }

  private keyAt(at: Pixel | null): string | null {
    return (at && widgetAt(this.layer.placed.peek(), at.x, at.y)?.widget.key) ?? null;
  }

  private press(at: Pointing, event: PointerEvent, otherwise: () => Drag | null): Drag | null {
    const button = event.shiftKey || event.altKey ? undefined : BUTTONS[event.button];
    const [question, key] = [this.asking.peek(), this.layer.hovered.peek()];
    if (question && button === "left") return this.answer(question, at);
    if (!button || key === null || key !== this.keyAt(at)) return this.passOn(at, otherwise);
    return this.clickOrDrag(at, () => this.onClick(key, button), otherwise);
  }

  private passOn(at: Pointing, begin: () => Drag | null): Drag | null {
    this.point(null);
    this.aim.sculpted(at, performance.now());
    const drag = begin();
    if (!drag) return null;
    return {
      ...drag,
      end: (last) => {
        drag.end(last);
        this.aim.sculpted(last, performance.now());
      },
    };
  }

  private clickOrDrag(from: Pointing, click: () => void, otherwise: () => Drag | null): Drag {
    let isClick = true;
    let drag: Drag | null = null;
    return {
      move: (to) => {
        if (isClick && distance(from, to) > SLOP) {
          isClick = false;
          drag = this.passOn(from, otherwise);
        }
        drag?.move(to);
      },
      end: (at) => {
        if (isClick && distance(from, at) <= SLOP) click();
        drag?.end(at);
      },
      get nudge() {
        return drag?.nudge;
      },
      get abandon() {
        return drag?.abandon;
      },
    };
  }

  private answer(question: Question, at: Pointing): Drag | null {
    const { view } = this.toolbox;
    const from = view.pick(at);
    if (!from) return null;
    let box: Box = [from.x, from.y, from.x, from.y];
    return {
      move: (pixel) => {
        const to = view.pick(pixel);
        if (to) box = [from.x, from.y, to.x, to.y];
        if (question.kind === "region") this.draft.value = box;
      },
      end: (last) => {
        this.draft.value = null;
        const isMereClick = question.kind === "region" && distance(at, last) <= SLOP;
        if (this.asking.peek() !== question || isMereClick) return;
        this.asking.value = null;
        question.answer(box);
      },
      abandon: () => {
        this.draft.value = null;
        this.asking.value = null;
      },
    };
  }
}
