// For tests only: audio files made on the spot, and a way to read a whole stream of chunks.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { PcmChunk } from "../pcm.ts";

/** All of a decoding. */
export interface Decoding {
  /** Interleaved, full scale 1. */
  samples: Float32Array;
  sampleRate: number;
  channels: number;
  seconds: number;
  warnings: string[];
}

/** Runs a decoding to its end. */
export async function collect(
  open: (onWarning: (message: string) => void) => AsyncIterable<PcmChunk>,
): Promise<Decoding> {
  const warnings: string[] = [];
  const all: number[] = [];
  let [sampleRate, channels] = [0, 0];
  for await (const chunk of open((message) => warnings.push(message))) {
    ({ sampleRate, channels } = chunk);
    const scale = chunk.samples instanceof Int16Array ? 32768 : 1;
    for (const sample of chunk.samples) all.push(sample / scale);
  }
  const seconds = all.length / channels / sampleRate;
  return { samples: Float32Array.from(all), sampleRate, channels, seconds, warnings };
}

/** The bytes in pieces of the given sizes, in turn, through one buffer that is spoiled after each use. */
export async function* inPieces(bytes: Uint8Array, sizes: number[] = [4096]): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.alloc(Math.max(...sizes) + 1);
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const piece = bytes.subarray(at, at + sizes[turn % sizes.length]);
    const start = turn % 2;
    buffer.set(piece, start);
    yield buffer.subarray(start, start + piece.length);
    buffer.fill(0xaa);
    at += piece.length;
  }
}

/** ffmpeg's arguments for a different sweep in each of two channels, so that a shift or a swap shows. */
export function sweep(seconds: number): string {
  return `-f lavfi -i aevalsrc=0.5*sin(2*PI*(200+90*t)*t)|0.3*sin(2*PI*(900-40*t)*t):s=48000:d=${seconds}`;
}

/** Has ffmpeg write `name` in the folder. No argument may hold a space. */
export function encode(folder: string, name: string, args: string): { path: string; bytes: Buffer } {
  const path = join(folder, name);
  const reproducible = ["-fflags", "+bitexact"];
  execFileSync("ffmpeg", ["-v", "error", ...args.trim().split(/ +/), ...reproducible, `file:${path}`], {
    cwd: folder,
  });
  return { path, bytes: readFileSync(path) };
}

/** The samples that ffmpeg finds in a file. */
export function ffmpegSamples(path: string): Float32Array {
  const raw = execFileSync("ffmpeg", ["-v", "error", "-i", path, "-f", "f32le", "-"], { maxBuffer: 1 << 26 });
  return new Float32Array(new Uint8Array(raw).buffer);
}

/** Infinite if the lengths differ. */
export function largestDifference(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let largest = a.length === b.length ? 0 : Infinity;
  for (let i = 0; i < Math.min(a.length, b.length); i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}

/** The fields of a WAV file that tests vary. */
export interface WavFields {
  marker?: "RIFF" | "RIFX";
  tag?: number;
  channels?: number;
  sampleRate?: number;
  bits?: number;
  dataSize?: number;
  before?: Uint8Array;
  after?: Uint8Array;
}

/** A WAV file round the given sample bytes: 16-bit mono at 8 kHz unless told otherwise. */
export function wavFile(data: ArrayBufferView, fields: WavFields = {}): Buffer {
  const { marker = "RIFF", tag = 1, channels = 1, sampleRate = 8000, bits = 16 } = fields;
  const integer = (value: number, width: number) => {
    const bytes = Buffer.alloc(width);
    bytes.writeUIntLE(value, 0, width);
    return marker === "RIFX" ? bytes.reverse() : bytes;
  };
  const blockBytes = (channels * bits) / 8;
  const body = Buffer.concat([
    Buffer.from("WAVEfmt "),
    ...[integer(16, 4), integer(tag, 2), integer(channels, 2), integer(sampleRate, 4)],
    ...[integer(sampleRate * blockBytes, 4), integer(blockBytes, 2), integer(bits, 2)],
    fields.before ?? Buffer.alloc(0),
    Buffer.from("data"),
    integer(fields.dataSize ?? data.byteLength, 4),
    new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    fields.after ?? Buffer.alloc(0),
  ]);
  return Buffer.concat([Buffer.from(marker), integer(body.length, 4), body]);
}

/** A SPHERE file at 8 kHz with these further header lines. */
export function sphereFile(data: Uint8Array, lines: string[]): Buffer {
  const header = ["NIST_1A", "   1024", "sample_rate -i 8000", ...lines, "end_head", ""].join("\n");
  return Buffer.concat([Buffer.from(header.padEnd(1024)), data]);
}

/** An ID3v2.3 tag whose body is the given bytes. */
export function id3Tag(body: Uint8Array): Buffer {
  const size = [21, 14, 7, 0].map((shift) => (body.length >> shift) & 127);
  return Buffer.concat([Buffer.from("ID3\x03\0\0"), Buffer.from(size), body]);
}

/** Writes a version 2 shorten stream, code by code. */
export class ShortenWriter {
  #bits = "";

  constructor({ type, channels, blockFrames }: { type: number; channels: number; blockFrames: number }) {
    const [maxOrder, meanCount, skippedBytes] = [4, 4, 0];
    for (const value of [type, channels, blockFrames, maxOrder, meanCount, skippedBytes]) this.long(value);
  }

  unsigned(value: number, lowBits: number): this {
    this.#bits +=
      "0".repeat(value >> lowBits) + ((1 << lowBits) | (value & ((1 << lowBits) - 1))).toString(2);
    return this;
  }

  signed(values: number[], lowBits: number): this {
    for (const value of values) this.unsigned(value < 0 ? -2 * value - 1 : 2 * value, lowBits + 1);
    return this;
  }

  long(value: number): this {
    return this.unsigned(8, 2).unsigned(value, 8);
  }

  /** Ends the stream and wraps it as SPHERE. */
  toSphere(lines: string[]): Buffer {
    const bits = this.unsigned(4, 2).#bits + "0".repeat(64);
    const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
    return sphereFile(Buffer.concat([Buffer.from("ajkg\x02"), Buffer.from(bytes)]), lines);
  }
}

/** Shortened stereo PCM that uses every command, with arbitrary residuals from `random`. */
export function shortenedPcm(random: () => number, rounds: number): Buffer {
  let blockFrames = 64;
  const writer = new ShortenWriter({ type: 5, channels: 2, blockFrames });
  // ffmpeg wants the stream to begin with a verbatim run.
  writer.unsigned(9, 2).unsigned(44, 5);
  for (const byte of wavFile(Buffer.alloc(0), { channels: 2 })) writer.unsigned(byte, 8);
  const noise = (size: number, offset = 0) =>
    Array.from({ length: blockFrames }, () => Math.round((random() - 0.5) * size) + offset);
  for (let round = 0; round < rounds; round++) {
    if (round === 7) writer.unsigned(6, 2).unsigned(1, 2);
    if (round === rounds - 1) {
      blockFrames = 10;
      writer.unsigned(5, 2).long(blockFrames);
    }
    // In this order the higher polynomials start from rest, and so stay within 16 bits.
    const command = [8, 3, 8, 2, 1, 0, 7][round % 7];
    for (let channel = 0; channel < 2; channel++) {
      writer.unsigned(command, 2);
      if (command === 8) continue;
      writer.unsigned(4, 3);
      if (command === 7) writer.unsigned(4, 2).signed([20, -9, 4, 2], 5);
      writer.signed(command === 3 ? noise(1.1) : noise(command === 2 ? 4 : 80, command === 0 ? -25 : 0), 4);
    }
  }
  return writer.toSphere([
    "channel_count -i 2",
    `sample_count -i ${64 * (rounds - 1) + 10}`,
    "sample_n_bytes -i 2",
    "sample_byte_format -s2 01",
    "sample_coding -s26 pcm,embedded-shorten-v2.00",
  ]);
}
