import { FRAMES_PER_SECOND } from "@storyseam/core";

/** The rate at which all audio is analysed. */
export const ANALYSIS_RATE = 16_000;
/** Samples from one frame's centre to the next. */
export const HOP: number = ANALYSIS_RATE / FRAMES_PER_SECOND;
/** Samples that a block holds before its first hop and after its last. */
export const MARGIN = 512;
/** Frames in every block but the last. Few enough that a block stays in the processor's cache. */
export const BLOCK_FRAMES = 128;
export const BLOCK_LENGTH: number = BLOCK_FRAMES * HOP + 2 * MARGIN;

/** The frame whose centre is nearest to a time. */
export function frameAt(seconds: number): number {
  return Math.round(seconds * FRAMES_PER_SECOND);
}

/** Mono audio at the analysis rate around a run of frames. Frame `k` is centred on sample `MARGIN + k * HOP`. */
export interface Block {
  samples: Float32Array;
  frameCount: number;
}

/** Cuts a stream of samples into overlapping blocks, with silence before its start and after its end. */
export class BlockCutter {
  readonly #samples: Float32Array;
  readonly #onBlock: (block: Block) => void;
  #filled = MARGIN;

  /** Each block is put into `samples`, which holds `BLOCK_LENGTH` zeros to begin with. */
  constructor(samples: Float32Array, onBlock: (block: Block) => void) {
    this.#samples = samples;
    this.#onBlock = onBlock;
  }

  push(samples: Float32Array): void {
    for (let taken = 0; taken < samples.length; ) {
      const piece = samples.subarray(taken, taken + BLOCK_LENGTH - this.#filled);
      this.#samples.set(piece, this.#filled);
      this.#filled += piece.length;
      taken += piece.length;
      if (this.#filled === BLOCK_LENGTH) this.#emit(BLOCK_FRAMES);
    }
  }

  finish(): void {
    while (this.#filled > MARGIN) {
      this.#samples.fill(0, this.#filled);
      this.#emit(Math.min(BLOCK_FRAMES, Math.ceil((this.#filled - MARGIN) / HOP)));
    }
  }

  #emit(frameCount: number): void {
    this.#onBlock({ samples: this.#samples, frameCount });
    this.#samples.copyWithin(0, BLOCK_FRAMES * HOP);
    this.#filled -= BLOCK_FRAMES * HOP;
  }
}
