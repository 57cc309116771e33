import { BAND_COUNT, FRAMES_PER_SPECTRUM } from "@storyseam/core";
import { BLOCK_FRAMES, type Block, HOP, MARGIN } from "./blocks.ts";
import { REFERENCE_POWER } from "./intensity.ts";
import type { Kernel } from "./kernel.ts";
import { Series } from "./series.ts";

const WINDOW_LENGTH = 256;
const SPECTRA_PER_PASS = 8;
/** In bins of 62.5 Hz: from 125 Hz to 6.5 kHz, about evenly spaced in mels. */
const BAND_EDGES = [2, 4, 6, 8, 11, 14, 17, 21, 25, 30, 36, 43, 51, 61, 73, 87, 104];
/** Makes the bands' powers add up to the frame's intensity. */
const WINDOW_GAIN = Math.sqrt(4 / 3 / REFERENCE_POWER) / WINDOW_LENGTH;

/** The arrays that the meter needs in its kernel. */
export const BAND_ARRAYS: Record<"window" | "turns" | "points" | "edges" | "levels", number> = {
  window: WINDOW_LENGTH,
  turns: WINDOW_LENGTH,
  points: WINDOW_LENGTH * SPECTRA_PER_PASS,
  edges: BAND_COUNT + 1,
  levels: (BLOCK_FRAMES / FRAMES_PER_SPECTRUM) * BAND_COUNT,
};

/** Measures a coarse spectrum over 16 ms, each 40 ms. */
export class BandMeter {
  readonly #kernel: Kernel<keyof typeof BAND_ARRAYS>;
  readonly #bandsDb = new Series(Uint8Array);

  constructor(kernel: Kernel<keyof typeof BAND_ARRAYS>) {
    this.#kernel = kernel;
    const { window, turns, edges } = kernel;
    edges.set(BAND_EDGES);
    for (let index = 0; index < WINDOW_LENGTH; index++) {
      window[index] = WINDOW_GAIN * Math.sin((Math.PI * index) / WINDOW_LENGTH) ** 2;
      const angle = (2 * Math.PI * (index >> 1)) / WINDOW_LENGTH;
      turns[index] = index % 2 === 0 ? Math.cos(angle) : -Math.sin(angle);
    }
  }

  /** The block's samples must be in the kernel's memory. */
  push({ samples, frameCount }: Block): void {
    const { bandPowers, toDecibels, window, turns, points, edges, levels } = this.#kernel;
    const count = Math.ceil(frameCount / FRAMES_PER_SPECTRUM);
    const stride = FRAMES_PER_SPECTRUM * HOP;
    for (let first = 0; first < count; first += SPECTRA_PER_PASS) {
      bandPowers(
        samples.byteOffset + 4 * (MARGIN - WINDOW_LENGTH / 2 + first * stride),
        stride,
        window.byteOffset,
        turns.byteOffset,
        points.byteOffset,
        edges.byteOffset,
        BAND_COUNT,
        levels.byteOffset + 4 * first * BAND_COUNT,
      );
    }
    toDecibels(levels.byteOffset, count * BAND_COUNT, 1);
    this.#bandsDb.append(levels.subarray(0, count * BAND_COUNT));
  }

  finish(): Uint8Array {
    return this.#bandsDb.finish();
  }
}
