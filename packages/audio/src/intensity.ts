import { BLOCK_FRAMES, BLOCK_LENGTH, type Block, HOP, MARGIN } from "./blocks.ts";
import { createKernel } from "./kernel.ts";
import { Series } from "./series.ts";

/** Praat takes samples for pascals, and 20 µPa for 0 dB. */
export const REFERENCE_POWER = 4e-10;

/** Measures each frame's intensity over about 32 ms, with the mean removed, as Praat does. */
export class IntensityMeter {
  readonly #kernel = createKernel({
    samples: BLOCK_LENGTH,
    means: BLOCK_FRAMES + 3,
    squares: BLOCK_FRAMES + 3,
    levels: BLOCK_FRAMES,
  });
  readonly #intensityDb = new Series(Float32Array);

  push(block: Block): void {
    const { hopMoments, framePowers, toDecibels, samples, means, squares, levels } = this.#kernel;
    samples.set(block.samples);
    const firstHop = samples.subarray(MARGIN - 2 * HOP);
    hopMoments(firstHop.byteOffset, means.length, HOP, means.byteOffset, squares.byteOffset);
    framePowers(means.byteOffset, squares.byteOffset, BLOCK_FRAMES, 1 / REFERENCE_POWER, levels.byteOffset);
    toDecibels(levels.byteOffset, BLOCK_FRAMES, 1);
    this.#intensityDb.append(levels.subarray(0, block.frameCount));
  }

  finish(): Float32Array {
    return this.#intensityDb.finish();
  }
}
