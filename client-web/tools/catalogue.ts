// How each operation and tool looks wherever it is shown: its name, its icon and its own colour.
import {
  ArrowDownToLine,
  ArrowUpFromLine,
  AudioWaveform,
  Axe,
  Brush,
  CloudRain,
  Code,
  Droplets,
  Equal,
  FoldVertical,
  Footprints,
  Grid3x3,
  HandGrab,
  Hourglass,
  House,
  Import,
  LandPlot,
  Layers,
  type LucideIcon,
  MapPin,
  Mountain,
  MountainSnow,
  MousePointer2,
  Move,
  Orbit,
  Paintbrush,
  RotateCcw,
  Route,
  Ruler,
  Shovel,
  Shuffle,
  Snowflake,
  Sparkles,
  Spline,
  Sprout,
  Stamp,
  TentTree,
  TrafficCone,
  TreeDeciduous,
  Trees,
  TriangleRight,
  Truck,
  Waves,
  Wheat,
  Wind,
} from "lucide-preact";
import { capitalised } from "../base/words.ts";
import type { Operation } from "../net/messages.ts";

export interface Look {
  label: string;
  icon: LucideIcon;
  /** As #rrggbb, and light enough to stand out on the ground and to carry dark text. */
  colour: string;
}

const LOOKS = new Map<string, [LucideIcon, string]>([
  ["raise", [ArrowUpFromLine, "#ffd54a"]],
  ["lower", [ArrowDownToLine, "#6fd3ff"]],
  ["level", [Equal, "#ff8a5c"]],
  ["smooth", [Waves, "#d9b3ff"]],
  ["sharpen", [Mountain, "#ff6b81"]],
  ["noise", [AudioWaveform, "#c6f84e"]],
  ["terrace", [Layers, "#5eead4"]],
  ["ramp", [TriangleRight, "#ffb000"]],
  ["road", [TrafficCone, "#fdba74"]],
  ["mountain", [MountainSnow, "#e2e8f0"]],
  ["river", [Spline, "#67e8f9"]],
  ["stamp", [Stamp, "#a78bfa"]],
  ["paint", [Paintbrush, "#ff8ce6"]],
  ["pull", [HandGrab, "#7dffa8"]],
  ["push", [Shovel, "#ffc9a3"]],
  ["carry", [Truck, "#e6a861"]],
  ["settle", [Hourglass, "#f3efb0"]],
  ["erode", [CloudRain, "#8fa8ff"]],
  ["generate", [Sparkles, "#4ade80"]],
  ["inlay", [Import, "#fcd9a8"]],
  ["place", [TreeDeciduous, "#a3e635"]],
  ["plant", [Trees, "#22c55e"]],
  ["replant", [Shuffle, "#86efac"]],
  ["erase", [Axe, "#fb7185"]],
  ["move", [Move, "#93c5fd"]],
  ["regrow", [Sprout, "#facc15"]],
  ["floor", [Grid3x3, "#ffb86b"]],
  ["visit", [Footprints, "#ffb86b"]],
  ["wipe", [Wind, "#a5f3fc"]],
  ["refill", [Snowflake, "#c7d2fe"]],
  ["scenery", [TreeDeciduous, "#a3e635"]],
  ["layout", [LandPlot, "#5fd68b"]],
  ["arrange", [MousePointer2, "#93c5fd"]],
  ["script", [Code, "#c4b5fd"]],
  ["forest", [Trees, "#5fd68b"]],
  ["field", [Wheat, "#f5d76e"]],
  ["village", [House, "#fca5a5"]],
  ["range", [Mountain, "#cbd5e1"]],
  ["landscape", [TentTree, "#6ee7b7"]],
  ["water", [Droplets, "#38bdf8"]],
  ["bounds", [FoldVertical, "#f4a9b8"]],
  ["restore", [RotateCcw, "#b8c7d6"]],
  ["look", [Orbit, "#b8c7d6"]],
  ["ruler", [Ruler, "#ffe14d"]],
  ["markers", [MapPin, "#ffa8a0"]],
  ["route", [Route, "#ff7a7a"]],
]);

/** For the rest. A name always gets the same one. */
const SPARE_COLOURS = ["#fda4af", "#fde68a", "#bef264", "#99f6e4", "#bae6fd", "#ddd6fe", "#f5d0fe"];

function spareColour(name: string): string {
  const sum = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return SPARE_COLOURS[sum % SPARE_COLOURS.length];
}

/** Takes any name: that of an operation, also one that this page has never heard of, or a tool's. */
export function lookOf(name: string): Look {
  const [icon, colour] = LOOKS.get(name) ?? [Brush, spareColour(name)];
  return { label: capitalised(name), icon, colour };
}

/** The name that an edit goes by: its operation's, but for `lower`, `river` and `visit`. */
export function nameOfEdit({ op, amount, cut_only }: Operation): string {
  if (op === "footstep") return "visit";
  if (op === "road" && cut_only) return "river";
  return op === "raise" && Number(amount) < 0 ? "lower" : op;
}
