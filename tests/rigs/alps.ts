// A small projected world with a place on Earth, and GDAL's word on where its points lie.
import { execFileSync } from "node:child_process";
import { knoll } from "./knoll.ts";
import { saved } from "./rasters.ts";

export const SIDE = 129;
export const CELL = 100;
export const EPSG = 32632;
/** Of the north-west sample, in UTM. */
const [WEST, NORTH] = [400_000, 5_160_000];
/** Metres east and south, of the only void. */
export const VOID_AT = [12_000, 12_000];

export function heightAt(x, y) {
  return Math.round(1200 + 420 * Math.sin(x / 1500) * Math.cos(y / 2100) + x / 40);
}

/** As an ASCII grid, which does not name its coordinate system. */
export function alpsGrid() {
  const metres = Array.from({ length: SIDE }, (_, index) => index * CELL);
  const sample = (x, y) => (x === VOID_AT[0] && y === VOID_AT[1] ? -9999 : heightAt(x, y));
  const text = [
    `ncols ${SIDE}\nnrows ${SIDE}\nxllcenter ${WEST}\nyllcenter ${NORTH - metres.at(-1)}`,
    `cellsize ${CELL}\nnodata_value -9999`,
    ...metres.map((y) => metres.map((x) => sample(x, y)).join(" ")),
  ];
  return saved("alps.asc", `${text.join("\n")}\n`);
}

export async function importAlps(world) {
  await knoll(["import", alpsGrid(), world, "--epsg", EPSG]);
  return world;
}

export function inUtm([x, y]) {
  return [WEST + x, NORTH - y];
}

/** From the world's metres to longitudes and latitudes. */
export function inDegrees(places) {
  const words = ["-s_srs", `EPSG:${EPSG}`, "-t_srs", "EPSG:4326", "-output_xy"];
  const input = places.map((place) => `${inUtm(place).join(" ")}\n`).join("");
  const lines = execFileSync("gdaltransform", words, { input, encoding: "utf8" }).trim();
  return lines.split("\n").map((line) => line.split(" ").map(Number));
}

export function gpxOf(degrees, name = "Walk") {
  const points = degrees.map(
    ([lon, lat]) => `<trkpt lat="${lat}" lon="${lon}"><ele>1</ele></trkpt>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">
<trk><name>${name}</name><trkseg>
${points.join("\n")}
</trkseg></trk></gpx>
`;
}
