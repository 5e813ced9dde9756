// Which of the files that were dropped together to import, and what the others say about it.
import type { Values } from "./fields.ts";

/** The most that the server takes. */
const PRJ_BYTES = 999;
/** What a GIS saves beside a grid. */
const SIDECAR = /\.(prj|xml|ovr|hdr|stx)$/i;
const WORLD_FILE = /\.(wld|tfw|pgw|jgw|blw|tiff?w|pngw|jpe?gw)$/i;
const AUX_BULK =
  /<(Metadata|Histograms|GDALRasterAttributeTable|ColorTable|CategoryNames|GCPList)\b(?:[^>]*\/>|.*?<\/\1>)/g;

export interface Dropped {
  file: File;
  values: Values;
  /** Other terrains, which one import cannot take. */
  leftOut: number;
}

function stemOf({ name }: File): string {
  return name.toLowerCase().replace(/(\.[^.]*)?\.gz$|\.[^.]*$/, "");
}

/** On one line. Leaving out all that is not printable ASCII also reads UTF-16. */
async function textOf(file: File): Promise<string> {
  return (await file.text())
    .replace(/[^\s!-~]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function valuesOfPrj(prj: string): Values {
  const code = prj.match(/\["EPSG", ?"?(\d+)"?\] ?\]$/)?.[1];
  return code && prj.length > PRJ_BYTES ? { epsg: [code] } : { prj: [prj] };
}

/** Without the statistics and histograms, which would not fit in an address. */
function briefAux(xml: string): string {
  return xml.replace(AUX_BULK, "").replace(/> </g, "><");
}

/** Of ENVI's lists the server reads only the place, and the first band's gain and offset. */
function briefHdr(text: string): string {
  return text.replace(/\{([^}]*)\}/g, (whole, list: string, at: number) => {
    const key = text.slice(Math.max(at - 40, 0), at);
    if (/(map info|coordinate system string)[ =]*$/i.test(key)) return whole;
    return /values[ =]*$/i.test(key) ? `{${list.split(",")[0]}}` : "{}";
  });
}

async function valuesBeside(file: File, files: File[]): Promise<Values> {
  const beside = files.filter((each) => each !== file && stemOf(each) === stemOf(file));
  const [prj, tfw] = [/\.prj$/i, WORLD_FILE].map((kind) =>
    beside.find(({ name }) => kind.test(name)),
  );
  const auxName = `${file.name.toLowerCase().replace(/\.gz$/, "")}.aux.xml`;
  const aux = files.find(({ name }) => name.toLowerCase() === auxName);
  const hdr = files.find(
    (each) =>
      /\.hdr$/i.test(each.name) && [stemOf(file), file.name.toLowerCase()].includes(stemOf(each)),
  );
  return {
    ...(prj && valuesOfPrj(await textOf(prj))),
    ...(tfw && { tfw: [await textOf(tfw)] }),
    ...(hdr && { hdr: [briefHdr(await textOf(hdr))] }),
    ...(aux && { aux: [briefAux(await textOf(aux))] }),
  };
}

/** Takes one file or more. */
export async function sortOut(files: File[]): Promise<Dropped> {
  const isTerrain = ({ name }: File) => !SIDECAR.test(name) && !WORLD_FILE.test(name);
  const [file = files[0], ...others] = files.filter(isTerrain);
  // A folder comes as a file that cannot be read.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(`“${file.name}” cannot be read. If it is a folder, drop the file inside it.`);
    });
  return { file, values: await valuesBeside(file, files), leftOut: others.length };
}
