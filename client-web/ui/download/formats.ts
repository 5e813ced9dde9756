// What can be downloaded, and the settings that each kind of file takes.
import type { ExportRequest } from "../../net/jobs.ts";

export type Field = "low" | "high" | "max_error" | "print_size" | "tile_size";

/** `blank` says what an empty field stands for. */
export const FIELDS: Record<Field, { label: string; unit: string; blank: string }> = {
  low: { label: "Black is at", unit: "m", blank: "Lowest" },
  high: { label: "White is at", unit: "m", blank: "Highest" },
  max_error: { label: "Greatest error", unit: "m", blank: "Too small to see" },
  print_size: { label: "Longer side", unit: "mm", blank: "1 mm to a metre" },
  tile_size: { label: "Largest tile", unit: "px", blank: "Automatic" },
};

/** By the value of the option `scenery`. */
export const SCENERY_DETAILS = {
  "": "Automatic",
  full: "Every leaf",
  middle: "Medium",
  coarse: "Coarse",
  none: "Left out",
};

export interface Format {
  label: string;
  help: string;
  request: ExportRequest;
  fields: Field[];
}

const RANGE: Field[] = ["low", "high"];

function file(label: string, format: string, fields: Field[], help: string): Format {
  return { label, help, request: { format }, fields };
}

function bundle(label: string, fields: Field[], contents: string): Format {
  const help = `${contents}, with weight maps, colours, scenery, and a README of the numbers to type.`;
  return { label, help, request: { format: "zip", for: label.toLowerCase() }, fields };
}

function map(label: string, help: string): Format {
  return { label, help, request: { format: "png", map: label.toLowerCase() }, fields: [] };
}

export const GROUPS: Record<string, Format[]> = {
  Heights: [
    file("PNG", "png", RANGE, "A 16-bit heightmap, with its height range and cell size inside."),
    file("R16", "r16", RANGE, "Raw 16-bit heights: little-endian, north row first, no header."),
    file("R32", "r32", [], "Raw 32-bit floats in metres: little-endian, north row first."),
    file("GeoTIFF", "tif", [], "Metres, in their place on Earth, for QGIS, ArcGIS and GDAL."),
    file("ASC", "asc", [], "An ESRI ASCII grid: metres as plain text, and its .prj."),
  ],
  "For a game engine": [
    bundle("Unity", [...RANGE, "tile_size"], "A RAW heightmap at a size that Unity takes"),
    bundle("Unreal", [...RANGE, "tile_size"], "A PNG heightmap at a size that a Landscape takes"),
    bundle("Godot", RANGE, "An R16 heightmap for the Terrain3D add-on"),
  ],
  Mesh: [
    file("GLB", "glb", ["max_error"], "The ground, water and scenery, for Blender or the web."),
    file("glTF", "gltf", ["max_error"], "The same model as a GLB, in one text file."),
    file("STL", "stl", ["max_error", "print_size"], "A closed solid with a base, for 3D printing."),
  ],
  Map: [
    map("Colour", "The ground's colours with no light, to use as a texture."),
    map("Shaded", "The colours, lit from the north-west, as in the picture here."),
    map("Normals", "A normal map: red is east, green north and blue up."),
    map("Hillshade", "Grey relief, lit from the north-west."),
    map("Slope", "Steepness in the colours of the planner's overlay, over grey relief."),
    map("Weights", "How much grass, rock, sand and snow there is, as red, green, blue and alpha."),
  ],
};

export function takesScenery({ request }: Format): boolean {
  return ["glb", "gltf", "zip"].includes(request.format);
}

/** The first one, if there is none of that label. */
export function formatLabelled(label: string | undefined): Format {
  const formats = Object.values(GROUPS).flat();
  return formats.find((format) => format.label === label) ?? formats[0];
}

export function fileName(world: string, { request }: Format): string {
  const kind = request.for ?? request.map;
  return `${world}${kind ? `-${kind}` : ""}.${request.format}`;
}
