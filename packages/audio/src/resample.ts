import { PIECE_LENGTH } from "./downmix.ts";
import { createKernel, type Kernel } from "./kernel.ts";

const PHASE_COUNT = 128;
/** Zero crossings of the sinc on each side. Few, since only the bottom of the band is tracked closely. */
const LOBES = 4;

/** Brings mono audio to another rate with a Hann-windowed sinc, without shifting it in time. */
export class Resampler {
  readonly #kernel: Kernel<"input" | "output" | "filters">;
  readonly #onSamples: (samples: Float32Array) => void;
  readonly #sampleRate: number;
  readonly #targetRate: number;
  readonly #tapCount: number;
  #filled: number;
  /** Where the next output's filter begins, in units of 1 / targetRate input samples, so it never drifts. */
  #position = 0;

  constructor(sampleRate: number, targetRate: number, onSamples: (samples: Float32Array) => void) {
    const step = sampleRate / targetRate;
    const stretch = Math.max(1, step);
    const tapCount = 4 * Math.ceil((LOBES * stretch) / 2);
    this.#kernel = createKernel({
      input: PIECE_LENGTH + tapCount,
      output: Math.ceil((PIECE_LENGTH + tapCount) / step),
      filters: PHASE_COUNT * tapCount,
    });
    for (let phase = 0; phase < PHASE_COUNT; phase++) {
      const centre = tapCount / 2 - 1 + (phase + 0.5) / PHASE_COUNT;
      const taps = Array.from({ length: tapCount }, (_, tap) => {
        const angle = (Math.PI * (tap - centre)) / stretch;
        return (Math.sin(angle) / angle) * Math.cos((Math.PI * (tap - centre)) / tapCount) ** 2;
      });
      const gain = taps.reduce((sum, tap) => sum + tap);
      this.#kernel.filters.set(
        taps.map((tap) => tap / gain),
        phase * tapCount,
      );
    }
    this.#onSamples = onSamples;
    this.#sampleRate = sampleRate;
    this.#targetRate = targetRate;
    this.#tapCount = tapCount;
    this.#filled = tapCount / 2 - 1;
  }

  /** Takes at most `PIECE_LENGTH` samples. */
  push(samples: Float32Array): void {
    const { resample, input, output, filters } = this.#kernel;
    input.set(samples, this.#filled);
    this.#filled += samples.length;
    const limit = (this.#filled - this.#tapCount + 1) * this.#targetRate;
    const count = Math.max(0, Math.ceil((limit - this.#position) / this.#sampleRate));
    resample(
      input.byteOffset,
      output.byteOffset,
      count,
      this.#position / this.#targetRate,
      this.#sampleRate / this.#targetRate,
      filters.byteOffset,
      PHASE_COUNT,
      this.#tapCount,
    );
    this.#onSamples(output.subarray(0, count));
    this.#position += count * this.#sampleRate;
    const spent = Math.floor(this.#position / this.#targetRate);
    input.copyWithin(0, spent, this.#filled);
    this.#filled -= spent;
    this.#position -= spent * this.#targetRate;
  }

  finish(): void {
    this.push(new Float32Array(this.#tapCount / 2));
  }
}
