import type { PcmChunk } from "../pcm.ts";
import type { Layout } from "./limits.ts";
import { finiteOrZero, reusable } from "./sample-codings.ts";
import type { Tally } from "./tally.ts";

/** What the decoders of the wasm-audio-decoders family have in common. */
interface Instance {
  ready: Promise<void>;
}

interface Decoded {
  channelData: Float32Array[];
  samplesDecoded: number;
  errors: unknown[];
}

/** Compressed packets in, samples out. What cannot be decoded is noted in the tally and gives no samples. */
export type PacketDecoder = (packets: Uint8Array[]) => Promise<PcmChunk>;

/** How to make and drive one decoder of the family. */
export interface WasmDecoderOptions<T> extends Layout {
  tally: Tally;
  create(): T;
  /** Hands a new instance the stream's headers. */
  prime?(instance: T): Decoded | Promise<Decoded>;
  decode(instance: T, packets: Uint8Array[]): Decoded | Promise<Decoded>;
}

/**
 * Wraps a decoder so that bad data can neither print, hang nor crash. An instance that has failed is
 * replaced. None needs freeing, since each has a memory of its own that is collected with it.
 */
export function wasmDecoder<T extends Instance>(options: WasmDecoderOptions<T>): PacketDecoder {
  const { sampleRate, channels, tally } = options;
  const output = reusable(Float32Array);
  let instance: T | undefined;

  async function decode(packets: Uint8Array[]): Promise<Decoded | undefined> {
    const current = instance ?? options.create();
    await current.ready;
    try {
      if (!instance && (await quietly(() => options.prime?.(current)))?.errors.length) return undefined;
      instance = current;
      return await quietly(() => options.decode(current, packets));
    } catch {
      instance = undefined;
      return undefined;
    }
  }

  return async (packets) => {
    const decoded = await decode(packets);
    const usable = decoded && decoded.channelData.length >= channels;
    if (!decoded || decoded.errors.length > 0 || (!usable && decoded.samplesDecoded > 0)) tally.noteDamage();
    if (!usable) return { samples: output(0), sampleRate, channels };
    const samples = output(decoded.samplesDecoded * channels);
    for (let channel = 0; channel < channels; channel++) {
      const plane = decoded.channelData[channel];
      for (let i = 0; i < decoded.samplesDecoded; i++)
        samples[i * channels + channel] = finiteOrZero(plane[i]);
    }
    return { samples, sampleRate, channels };
  };
}

/**
 * The decoders call `console.error` on bad data, with no option to stop it, and mpg123-decoder then retries
 * in a loop. For the length of one synchronous call, printing throws instead, which ends both.
 */
function quietly<T>(call: () => T): T {
  const print = console.error;
  console.error = (message) => {
    throw new Error(String(message));
  };
  try {
    return call();
  } finally {
    console.error = print;
  }
}

/** The frames of a chunk from `start` up to `end`, both clamped to the chunk. */
export function sliceFrames(chunk: PcmChunk, start: number, end: number): PcmChunk {
  const { samples, channels } = chunk;
  return { ...chunk, samples: samples.subarray(Math.max(0, start) * channels, Math.max(0, end) * channels) };
}
