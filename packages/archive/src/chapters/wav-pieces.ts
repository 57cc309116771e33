import { open } from "node:fs/promises";
import type { PcmChunk } from "@storyseam/audio";

const HEADER_BYTES = 44;
/** What a length that does not fit is written as. Readers then go on to the end of the file. */
const LARGEST_SIZE = 0xffffffff;

/** Cuts decoded audio into WAV files, one after another, to the sample. */
export class WavCutter {
  #chunks: AsyncIterator<PcmChunk>;
  /** What the last piece left of a chunk. Its layout stays known when it is empty. */
  #rest: PcmChunk | undefined;
  #position = 0;

  constructor(audio: AsyncIterable<PcmChunk>) {
    this.#chunks = audio[Symbol.asyncIterator]();
  }

  /** Writes the audio from the end of the last piece up to a time. */
  async writeUntil(seconds: number, path: string): Promise<void> {
    const file = await open(path, "w");
    try {
      await file.appendFile(new Uint8Array(HEADER_BYTES));
      let dataBytes = 0;
      for (let chunk = await this.#next(); chunk; chunk = await this.#next()) {
        const { samples, sampleRate, channels } = chunk;
        const wanted = Math.round(seconds * sampleRate) * channels - this.#position;
        if (wanted <= 0) break;
        const taken = samples.subarray(0, wanted);
        await file.appendFile(new Uint8Array(taken.buffer, taken.byteOffset, taken.byteLength));
        this.#rest = { ...chunk, samples: samples.subarray(taken.length) };
        this.#position += taken.length;
        dataBytes += taken.byteLength;
      }
      if (this.#rest) await file.write(wavHeader(this.#rest, dataBytes), 0, HEADER_BYTES, 0);
    } finally {
      await file.close();
    }
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }

  async #next(): Promise<PcmChunk | undefined> {
    if (this.#rest?.samples.length) return this.#rest;
    const { done, value } = await this.#chunks.next();
    if (done) return undefined;
    this.#rest = value;
    return value;
  }
}

export function wavHeader({ samples, sampleRate, channels }: PcmChunk, dataBytes: number): Buffer {
  const frameBytes = channels * samples.BYTES_PER_ELEMENT;
  const header = Buffer.from("RIFF....WAVEfmt ....................data....", "latin1");
  header.writeUInt32LE(Math.min(LARGEST_SIZE, HEADER_BYTES - 8 + dataBytes), 4);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(samples instanceof Float32Array ? 3 : 1, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * frameBytes, 28);
  header.writeUInt16LE(frameBytes, 32);
  header.writeUInt16LE(8 * samples.BYTES_PER_ELEMENT, 34);
  header.writeUInt32LE(Math.min(LARGEST_SIZE, dataBytes), 40);
  return header;
}
