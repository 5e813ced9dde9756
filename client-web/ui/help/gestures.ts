// What the help says of the pointer, and of the keys that belong to one tool or panel.

export interface HelpSection {
  title: string;
  isForEditors?: boolean;
  /** What is done, and then each way of doing it. */
  rows: string[][];
}

export const GESTURES: HelpSection[] = [
  {
    title: "With a brush",
    isForEditors: true,
    rows: [
      ["Smooth", "Shift+drag"],
      ["Do the opposite", "Ctrl+drag", "Right drag"],
      ["Lighter dabs", "Pen pressure"],
    ],
  },
  {
    title: "Mouse",
    rows: [
      ["Orbit", "Alt+drag", "Middle drag"],
      ["Pan", "Space+drag"],
      ["Zoom to the pointer", "Wheel"],
    ],
  },
  {
    title: "Trackpad and touch",
    rows: [
      ["Use the tool", "One finger"],
      ["Pan", "Two fingers"],
      ["Zoom", "Pinch"],
      ["Orbit", "Twist", "Alt+two fingers"],
    ],
  },
];

export const LOCAL_KEYS: HelpSection[] = [
  {
    title: "In one tool",
    isForEditors: true,
    rows: [
      ["Ramp, Pull: lift the end", "Wheel", "↑ ↓"],
      ["Arrange: add to the choice", "Ctrl+click"],
      ["Arrange: nudge", "Arrows"],
      ["Arrange: turn", ",", "."],
      ["Arrange: remove", "Delete"],
      ["Script: run", "Ctrl+Enter"],
    ],
  },
  {
    title: "On an edit’s widget",
    isForEditors: true,
    rows: [
      ["Take its settings", "Click"],
      ["Undo or redo it", "Right click"],
      ["Lock or unlock it", "Middle click"],
    ],
  },
  {
    title: "On a route’s pin",
    rows: [
      ["Move it", "Arrows"],
      ["Remove it", "Delete"],
    ],
  },
  {
    title: "In the history’s list",
    rows: [
      ["Select more", "Ctrl+click", "Shift+↑ ↓"],
      ["Select all", "Ctrl+A"],
    ],
  },
];
