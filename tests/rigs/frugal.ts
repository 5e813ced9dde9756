// Without a GPU a frame of terrain costs a large part of a second, and a test looks at few of them.
// So the page does all that it would for each frame, but WebGL fills in only those that are wanted.

/** Runs in the page, before its own scripts. */
export function skipFrames() {
  globalThis.frugal = { isDrawing: false, hasSkipped: false };
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements", "drawElementsInstanced"]) {
    const draw = gl[name];
    gl[name] = function (...words) {
      // What is drawn off the screen is kept for later frames.
      const isKept = this.getParameter(this.FRAMEBUFFER_BINDING) !== null;
      if (frugal.isDrawing || isKept || !this.canvas.matches(".editor > canvas"))
        draw.apply(this, words);
      else frugal.hasSkipped = true;
    };
  }
}

/**
 * Runs in the page, and draws the terrain if a frame of it was skipped. If none was, the canvas is
 * left alone: a change that the page fails to draw must not show.
 */
export async function drawSkippedFrame() {
  const canvas = document.querySelector(".editor > canvas");
  if (!canvas || !globalThis.frugal?.hasSkipped) return;
  Object.assign(frugal, { isDrawing: true, hasSkipped: false });
  // The view draws after any change of size, even one too small to move a pixel.
  canvas.style.width = canvas.style.width ? "" : "calc(100% - 0.1px)";
  for (const _step of ["resize", "draw", "show"]) await new Promise(requestAnimationFrame);
  frugal.isDrawing = false;
}
