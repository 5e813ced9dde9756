// A strict reader of Prometheus's text format, as far as Knoll uses it.
import assert from "node:assert/strict";

const SAMPLE = /^([a-z_]+)(\{[a-z]+="[^"\\\n]*"\})? (\d+(?:\.\d+)?(?:e[+-]\d+)?)$/;

function checkHistogram(name, samples) {
  const buckets = Object.entries(samples).filter(([key]) => key.startsWith(`${name}_bucket`));
  const counts = buckets.map(([, count]) => count);
  assert.deepEqual(
    counts,
    [...counts].sort((a, b) => a - b),
  );
  assert.deepEqual(buckets.at(-1), [`${name}_bucket{le="+Inf"}`, samples[`${name}_count`]]);
  assert.ok(samples[`${name}_sum`] >= 0);
}

/** Gives the families' names, and each sample's value by its name and labels. */
export function parseMetrics(text) {
  assert.ok(text.startsWith("# HELP ") && text.endsWith("\n"));
  const samples = {};
  const families = [];
  for (const block of text.split(/^(?=# HELP )/m)) {
    const [help, typeLine, ...lines] = block.slice(0, -1).split("\n");
    const [, name, type] = typeLine.match(/^# TYPE ([a-z_]+) (counter|gauge|histogram)$/);
    assert.match(help, new RegExp(`^# HELP ${name} [^\\\\]+$`));
    assert.equal(name.endsWith("_total"), type === "counter", name);
    assert.ok(lines.length > 0 && !families.includes(name), name);
    families.push(name);
    const suffixes = type === "histogram" ? ["_bucket", "_sum", "_count"] : [""];
    for (const line of lines) {
      const [, metric, labels = "", value] = line.match(SAMPLE) ?? assert.fail(line);
      assert.ok(
        suffixes.some((suffix) => metric === name + suffix),
        line,
      );
      assert.ok(!(metric + labels in samples), line);
      samples[metric + labels] = Number(value);
    }
    if (type === "histogram") checkHistogram(name, samples);
  }
  return { samples, families };
}

export async function scrape(server) {
  return parseMetrics(`${await server.ok("GET", "/metrics")}`).samples;
}
