// Grows one of ez-tree's presets with several seeds, once the compiler has warmed up. Prints the
// processor's milliseconds and the number of triangles, each as the mean for a tree. The arguments
// are the preset and the number of trees.

// It starts loading its textures when imported, for which it needs a page. They are never used.
const image = { addEventListener() {}, removeEventListener() {} };
Object.assign(globalThis, { document: { createElementNS: () => image } });
const { Tree } = await import("@dgreenheck/ez-tree");

const [preset, count] = [process.argv[2], Number(process.argv[3])];
const tree = new Tree();
tree.loadPreset(preset);

function growAll() {
  let triangles = 0;
  const start = process.cpuUsage();
  for (let seed = 1; seed <= count; seed++) {
    tree.options.seed = seed;
    tree.generate();
    triangles += (tree.branches.indices.length + tree.leaves.indices.length) / 3;
  }
  const { user, system } = process.cpuUsage(start);
  return { milliseconds: (user + system) / 1000 / count, triangles: triangles / count };
}

const rounds = [growAll(), growAll(), growAll()];
const [best] = rounds.sort((one, other) => one.milliseconds - other.milliseconds);
console.log(best.milliseconds, Math.round(best.triangles));

export {};
