// What the help says of the pointer. What it says of keys comes from the tables that bind them.

export interface HelpSection {
  title: string;
  isForEditors?: boolean;
  /** It comes first on a touch screen. */
  isForFingers?: boolean;
  /** What is done, and then each way of doing it. */
  rows: string[][];
}

export const GESTURES: HelpSection[] = [
  {
    title: "With a brush",
    isForEditors: true,
    rows: [
      ["Smooth", "Shift+drag"],
      ["Invert", "Ctrl+drag", "Right drag"],
      ["Lighter dabs", "Pen pressure"],
    ],
  },
  {
    title: "Mouse",
    rows: [
      ["Orbit", "Alt+drag", "Middle drag"],
      ["Pan", "Space+drag"],
      ["Zoom to the pointer", "Wheel"],
      ["Select more", "Ctrl+click"],
    ],
  },
  {
    title: "Trackpad and touch",
    isForFingers: true,
    rows: [
      ["Use the tool", "One finger"],
      ["Pan", "Two fingers"],
      ["Zoom", "Pinch"],
      ["Orbit", "Twist", "Alt+two fingers"],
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
];
