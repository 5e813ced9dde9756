// Says why the picture has gone, from the loss of a WebGL context until the browser restores it.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export function LostGraphics({ canvas }: { canvas: HTMLCanvasElement }): JSX.Element | null {
  const [isLost, setLost] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    canvas.addEventListener("webglcontextlost", () => setLost(true), options);
    canvas.addEventListener("webglcontextrestored", () => setLost(false), options);
    return () => listening.abort();
  }, [canvas]);
  if (!isLost) return null;
  return (
    <section class="card banner" aria-label="Graphics">
      <p>
        <strong>The browser has paused its graphics.</strong>
        <span>Your edits are safe. If the picture does not come back, reload.</span>
      </p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </section>
  );
}
