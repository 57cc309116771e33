import { BLOCK_FRAMES, type Block, HOP, MARGIN } from "./blocks.ts";
import type { Kernel } from "./kernel.ts";
import { Series } from "./series.ts";

/** Praat takes samples for pascals, and 20 µPa for 0 dB. */
export const REFERENCE_POWER = 4e-10;

/** The arrays that the meter needs in its kernel. */
export const INTENSITY_ARRAYS: Record<"means" | "squares" | "intensities", number> = {
  means: BLOCK_FRAMES + 3,
  squares: BLOCK_FRAMES + 3,
  intensities: BLOCK_FRAMES,
};

/** Measures each frame's intensity over about 32 ms, with the mean removed, as Praat does. */
export class IntensityMeter {
  readonly #kernel: Kernel<keyof typeof INTENSITY_ARRAYS>;
  readonly #intensityDb = new Series(Float32Array);

  constructor(kernel: Kernel<keyof typeof INTENSITY_ARRAYS>) {
    this.#kernel = kernel;
  }

  /** The block's samples must be in the kernel's memory. */
  push({ samples, frameCount }: Block): void {
    const { hopMoments, framePowers, toDecibels, means, squares, intensities: levels } = this.#kernel;
    const firstHop = samples.subarray(MARGIN - 2 * HOP);
    hopMoments(firstHop.byteOffset, means.length, HOP, means.byteOffset, squares.byteOffset);
    framePowers(means.byteOffset, squares.byteOffset, BLOCK_FRAMES, 1 / REFERENCE_POWER, levels.byteOffset);
    toDecibels(levels.byteOffset, BLOCK_FRAMES, 1);
    this.#intensityDb.append(levels.subarray(0, frameCount));
  }

  finish(): Float32Array {
    return this.#intensityDb.finish();
  }
}
