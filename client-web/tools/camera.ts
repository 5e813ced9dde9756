// Drags that move the camera, and the tool that gives them to the left button.
import type { View } from "../scene/view.ts";
import type { Drag, Pointing, Tool } from "./tool.ts";

const HINTS = {
  orbit: "Drag to look around",
  top: "Drag to move the map",
  walk: "Drag to look; walk with W A S D or the stick",
};

export function dragCamera(view: View, motion: "turn" | "pan", from: Pointing): Drag {
  let last = from;
  view.pilot.focus();
  return {
    move(to) {
      view.pilot[motion](to.x - last.x, to.y - last.y);
      last = to;
    },
    end() {},
  };
}

export function lookTool(view: View): Tool {
  return {
    id: "look",
    get hint() {
      return HINTS[view.pilot.mode.value];
    },
    shortcut: "v",
    press: (at) => dragCamera(view, view.pilot.mode.peek() === "top" ? "pan" : "turn", at),
  };
}
