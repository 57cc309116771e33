import { createKernel, type Kernel } from "./kernel.ts";
import type { PcmChunk } from "./pcm.ts";

/** Audio is mixed in pieces of one length, so that the result does not depend on how a pipe happened to cut it. */
export const PIECE_LENGTH = 4096;

const POLARITY_STRIDE = 17;
const POLARITY_MEMORY = 0.9;
const OPPOSED_CORRELATION = -0.5;

/** Mixes channels to their mean, turning over any that opposes the first, which would otherwise cancel it. */
export class Downmixer {
  readonly #kernel: Kernel<"integers" | "samples" | "gains">;
  readonly #pending: Int16Array | Float32Array;
  readonly #channels: number;
  readonly #onMono: (samples: Float32Array) => void;
  readonly #products: Float64Array;
  readonly #squares: Float64Array;
  #filled = 0;

  /** Takes chunks with the channels and the sample type of `first`. */
  constructor(first: PcmChunk, onMono: (samples: Float32Array) => void) {
    const { channels } = first;
    const length = PIECE_LENGTH * channels;
    this.#kernel = createKernel({ integers: length / 2, samples: length, gains: channels });
    const { integers, samples, gains } = this.#kernel;
    gains.fill(1 / channels);
    this.#pending =
      first.samples instanceof Int16Array
        ? new Int16Array(integers.buffer, integers.byteOffset, length)
        : samples;
    this.#channels = channels;
    this.#onMono = onMono;
    this.#products = new Float64Array(channels);
    this.#squares = new Float64Array(channels);
  }

  push(samples: Int16Array | Float32Array): void {
    for (let taken = 0; taken < samples.length; ) {
      const piece = samples.subarray(taken, taken + this.#pending.length - this.#filled);
      this.#pending.set(piece, this.#filled);
      this.#filled += piece.length;
      taken += piece.length;
      if (this.#filled === this.#pending.length) this.finish();
    }
  }

  finish(): void {
    const { widen, mix, integers, samples, gains } = this.#kernel;
    if (this.#pending !== samples) widen(integers.byteOffset, samples.byteOffset, samples.length);
    if (this.#channels > 1) {
      this.#followPolarity();
      mix(samples.byteOffset, PIECE_LENGTH, this.#channels, gains.byteOffset);
    }
    this.#onMono(samples.subarray(0, this.#filled / this.#channels));
    this.#filled = 0;
  }

  #followPolarity(): void {
    const { samples, gains } = this.#kernel;
    const channels = this.#channels;
    for (let channel = 0; channel < channels; channel++) {
      let product = this.#products[channel] * POLARITY_MEMORY;
      let square = this.#squares[channel] * POLARITY_MEMORY;
      for (let at = 0; at < this.#filled; at += POLARITY_STRIDE * channels) {
        product += samples[at] * samples[at + channel];
        square += samples[at + channel] ** 2;
      }
      this.#products[channel] = product;
      this.#squares[channel] = square;
      const correlation = product / Math.sqrt(square * this.#squares[0]);
      if (correlation < OPPOSED_CORRELATION) gains[channel] = -1 / channels;
      if (correlation > 0) gains[channel] = 1 / channels;
    }
  }
}
