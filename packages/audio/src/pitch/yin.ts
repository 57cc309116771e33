import { BLOCK_FRAMES, BLOCK_LENGTH, type Block, MARGIN } from "../blocks.ts";
import { createKernel } from "../kernel.ts";
import { Series } from "../series.ts";
import type { PitchTrack, PitchTracker } from "./tracker.ts";

/** The path is chosen over a window of frames at a time, and trusted only this far from the window's cut edges. */
const CONTEXT_FRAMES = 4 * BLOCK_FRAMES;
const WINDOW_FRAMES = 64 * BLOCK_FRAMES;
const CANDIDATE_FLOATS = 16;
/** The first frame's centre at 8 kHz: halving the rate shifts it by one sample, and the low-pass by six. */
const FIRST_CENTRE = MARGIN / 2 - 7;

/**
 * The default tracker: YIN (de Cheveigné and Kawahara 2002) on 20 ms of audio low-passed near 600 Hz, for 63 to 615 Hz.
 * A Viterbi pass over four candidates a frame settles voicing and octaves. Energy counts only relative to the
 * loud frames nearby, so gain changes nothing.
 */
export class YinTracker implements PitchTracker {
  readonly #kernel = createKernel({
    samples: BLOCK_LENGTH,
    lowBand: BLOCK_LENGTH / 2,
    scratch: 520,
    candidates: WINDOW_FRAMES * CANDIDATE_FLOATS,
    levelsDb: WINDOW_FRAMES,
    totals: WINDOW_FRAMES * 8,
    f0Hz: WINDOW_FRAMES,
    periodicity: WINDOW_FRAMES,
  });
  readonly #f0Hz = new Series(Float32Array);
  readonly #periodicity = new Series(Float32Array);
  #frameCount = 0;
  #settledCount = 0;

  push({ samples, frameCount }: Block): void {
    const kernel = this.#kernel;
    const { lowBand } = kernel;
    const levelsDb = kernel.levelsDb.subarray(this.#frameCount);
    const candidates = kernel.candidates.subarray(this.#frameCount * CANDIDATE_FLOATS);
    kernel.samples.set(samples);
    kernel.halveRate(kernel.samples.byteOffset, lowBand.byteOffset, lowBand.length);
    kernel.lowPass(lowBand.byteOffset, lowBand.length);
    kernel.findCandidates(
      lowBand.subarray(FIRST_CENTRE).byteOffset,
      frameCount,
      kernel.scratch.byteOffset,
      candidates.byteOffset,
      levelsDb.byteOffset,
    );
    kernel.toDecibels(levelsDb.byteOffset, frameCount, 1e-30);
    this.#frameCount += frameCount;
    if (this.#frameCount < WINDOW_FRAMES) return;

    this.#settle(WINDOW_FRAMES - CONTEXT_FRAMES);
    const keptFrom = WINDOW_FRAMES - 2 * CONTEXT_FRAMES;
    kernel.candidates.copyWithin(0, keptFrom * CANDIDATE_FLOATS);
    kernel.levelsDb.copyWithin(0, keptFrom);
    this.#frameCount = 2 * CONTEXT_FRAMES;
    this.#settledCount = CONTEXT_FRAMES;
  }

  finish(): PitchTrack {
    this.#settle(this.#frameCount);
    return { f0Hz: this.#f0Hz.finish(), periodicity: this.#periodicity.finish() };
  }

  #settle(end: number): void {
    const { choosePath, candidates, levelsDb, totals, f0Hz, periodicity } = this.#kernel;
    choosePath(
      candidates.byteOffset,
      levelsDb.byteOffset,
      this.#frameCount,
      totals.byteOffset,
      f0Hz.byteOffset,
      periodicity.byteOffset,
    );
    this.#f0Hz.append(f0Hz.subarray(this.#settledCount, end));
    this.#periodicity.append(periodicity.subarray(this.#settledCount, end));
  }
}
