import { Downmixer } from "./downmix.ts";
import type { PcmChunk } from "./pcm.ts";
import { Resampler } from "./resample.ts";

/** Brings audio of any layout to one channel at one rate, with full scale at 1. */
export class MonoConverter {
  readonly #targetRate: number;
  readonly #onSamples: (samples: Float32Array) => void;
  #run: Run | undefined;
  #finishedSeconds = 0;

  /** The samples are valid only during the call. */
  constructor(targetRate: number, onSamples: (samples: Float32Array) => void) {
    this.#targetRate = targetRate;
    this.#onSamples = onSamples;
  }

  push(chunk: PcmChunk): void {
    // Joined MP3s and chained Ogg streams may change their layout part-way.
    if (!this.#run || !sameLayout(this.#run.first, chunk)) {
      this.#finishedSeconds += this.#run?.finish() ?? 0;
      this.#run = startRun(chunk, this.#targetRate, this.#onSamples);
    }
    this.#run.push(chunk.samples);
  }

  /** Returns the length of the audio in seconds. */
  finish(): number {
    return this.#finishedSeconds + (this.#run?.finish() ?? 0);
  }
}

/** Chunks of one layout, on their way to mono at the target rate. */
interface Run {
  first: PcmChunk;
  push(samples: PcmChunk["samples"]): void;
  /** Returns the run's length in seconds. */
  finish(): number;
}

function sameLayout(a: PcmChunk, b: PcmChunk): boolean {
  return (
    a.sampleRate === b.sampleRate &&
    a.channels === b.channels &&
    a.samples.BYTES_PER_ELEMENT === b.samples.BYTES_PER_ELEMENT
  );
}

function startRun(first: PcmChunk, targetRate: number, onSamples: (samples: Float32Array) => void): Run {
  const { sampleRate, channels } = first;
  const resampler = sampleRate === targetRate ? undefined : new Resampler(sampleRate, targetRate, onSamples);
  const downmixer = new Downmixer(first, resampler ? (samples) => resampler.push(samples) : onSamples);
  let sampleCount = 0;
  return {
    first,
    push(samples) {
      sampleCount += samples.length;
      downmixer.push(samples);
    },
    finish() {
      downmixer.finish();
      resampler?.finish();
      return sampleCount / channels / sampleRate;
    },
  };
}
