// The stamp brush, and the images that it has to choose from.
import { computed, signal } from "@preact/signals";
import type { Operation } from "../../net/messages.ts";
import type { Ring } from "../../scene/rings.ts";
import { type Drag, NO_DRAG, type Pointing } from "../tool.ts";
import { BrushTool } from "./brush.ts";
import { builtInImages, imageOfFile, type StampImage } from "./stamp-images.ts";

export class StampTool extends BrushTool {
  readonly images = signal<StampImage[]>([]);
  /** The newest choice, until the server has it. */
  readonly uploading = signal<StampImage | null>(null);
  /** None for an image that is known only by its hash, from an earlier edit. */
  readonly chosen = computed(() => this.uploaded.value.get(String(this.form.edit().image)));
  private readonly uploaded = signal<ReadonlyMap<string, StampImage>>(new Map());

  takeUp(): void {
    if (this.images.peek().length === 0) this.images.value = builtInImages();
    if (!this.form.edit().image) void this.choose(this.images.peek()[0]);
  }

  async chooseFile(file: File): Promise<void> {
    const image = await imageOfFile(file);
    if (await this.choose(image)) this.images.value = [...this.images.peek(), image];
  }

  /** Gives whether the server took it. If not, the image stays as it was. */
  async choose(image: StampImage): Promise<boolean> {
    const { api, grid, notify } = this.bench;
    this.uploading.value = image;
    const hash = await api.uploadStamp(grid.shape.name, image.file).catch((error: Error) => {
      notify(error.message);
      return null;
    });
    if (hash) this.uploaded.value = new Map(this.uploaded.peek()).set(hash, image);
    if (this.uploading.peek() === image) {
      if (hash) this.form.find("image")?.set(hash);
      this.uploading.value = null;
    }
    return hash !== null;
  }

  /** An upload that is under way must not replace the edit's image. */
  override adopt(edit: Operation): void {
    this.uploading.value = null;
    super.adopt(edit);
  }

  override press(at: Pointing, isRight: boolean): Drag | null {
    if (!this.uploading.peek()) return super.press(at, isRight);
    this.bench.notify("The image is still on its way to the server. Try again in a moment.");
    return NO_DRAG;
  }

  protected override image(): Ring["image"] {
    const canvas = this.chosen.value?.canvas;
    return canvas ? { canvas, angle: Number(this.form.edit().angle) } : undefined;
  }
}
