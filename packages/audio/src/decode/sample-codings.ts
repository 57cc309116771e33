import type { PcmChunk } from "../pcm.ts";
import { type ByteReader, viewOf } from "./byte-reader.ts";
import type { DecoderOptions } from "./decoder.ts";
import { checkLength, type Layout } from "./limits.ts";

/** A way of storing samples in blocks of one size, each of which decodes alone. */
export interface BlockCoding {
  blockBytes: number;
  framesPerBlock: number;
  /** Decodes whole blocks. The result may share memory with the input or with the previous result. */
  decode(bytes: Uint8Array): PcmChunk["samples"];
  /** Decodes a last block that is shorter than the rest, in codings that allow one. */
  decodePartial?(bytes: Uint8Array): PcmChunk["samples"];
}

/** How one uncompressed sample is stored. */
export interface SampleType {
  kind: "signed" | "unsigned" | "float" | "mu-law" | "a-law";
  bytes: number;
  littleEndian: boolean;
}

/** Bounds the memory that converted samples take, however large a piece the source hands over. */
const MAX_CHUNK_BYTES = 1 << 20;
const HOST_IS_LITTLE_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

/** The 16-bit value of each mu-law byte (ITU-T G.711). */
export const MU_LAW: Int16Array = Int16Array.from({ length: 256 }, (_, byte) => {
  const code = ~byte;
  const magnitude = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return code & 128 ? -magnitude : magnitude;
});

const A_LAW = Int16Array.from({ length: 256 }, (_, byte) => {
  const code = byte ^ 0x55;
  const segment = (code >> 4) & 7;
  const step = ((code & 15) << 4) + 8;
  const magnitude = segment === 0 ? step : (step + 256) << (segment - 1);
  return code & 128 ? magnitude : -magnitude;
});

const BYTE_TABLES = {
  "mu-law": MU_LAW,
  "a-law": A_LAW,
  signed: Int16Array.from({ length: 256 }, (_, byte) => byte << 8),
  unsigned: Int16Array.from({ length: 256 }, (_, byte) => (byte - 128) << 8),
};

/** Hands out arrays of any length that share one growing buffer. */
export function reusable<T extends Int16Array | Float32Array>(
  Samples: new (length: number) => T,
): (length: number) => T {
  let buffer = new Samples(0);
  return (length) => {
    if (buffer.length < length) buffer = new Samples(length);
    return buffer.subarray(0, length) as T;
  };
}

/** The coding of uncompressed samples, or undefined if there is no such type. */
export function plainCoding(type: SampleType, channels: number): BlockCoding | undefined {
  const decode = sampleDecoder(type);
  return decode && { blockBytes: type.bytes * channels, framesPerBlock: 1, decode };
}

function sampleDecoder({ kind, bytes, littleEndian }: SampleType): BlockCoding["decode"] | undefined {
  if (kind === "float") return bytes === 4 || bytes === 8 ? floatDecoder(bytes, littleEndian) : undefined;
  if (bytes === 1) return byteDecoder(BYTE_TABLES[kind]);
  if (kind !== "signed") return undefined;
  if (bytes === 2) return int16Decoder(littleEndian);
  return [3, 4, 8].includes(bytes) ? wideIntegerDecoder(bytes, littleEndian) : undefined;
}

function byteDecoder(table: Int16Array): BlockCoding["decode"] {
  const output = reusable(Int16Array);
  return (bytes) => {
    const samples = output(bytes.length);
    for (let i = 0; i < samples.length; i++) samples[i] = table[bytes[i]];
    return samples;
  };
}

function int16Decoder(littleEndian: boolean): BlockCoding["decode"] {
  const output = reusable(Int16Array);
  return (bytes) => {
    const native = littleEndian === HOST_IS_LITTLE_ENDIAN;
    if (native && bytes.byteOffset % 2 === 0) {
      return new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    }
    const samples = output(bytes.length / 2);
    if (native) new Uint8Array(samples.buffer).set(bytes);
    else {
      const view = viewOf(bytes);
      for (let i = 0; i < samples.length; i++) samples[i] = view.getInt16(2 * i, littleEndian);
    }
    return samples;
  };
}

/** Reads the top 24 bits, which is all that a 32-bit float holds. */
function wideIntegerDecoder(width: number, littleEndian: boolean): BlockCoding["decode"] {
  const output = reusable(Float32Array);
  const [high, middle, low] = littleEndian ? [width - 1, width - 2, width - 3] : [0, 1, 2];
  return (bytes) => {
    const samples = output(bytes.length / width);
    for (let i = 0, at = 0; i < samples.length; i++, at += width) {
      samples[i] = ((bytes[at + high] << 24) | (bytes[at + middle] << 16) | (bytes[at + low] << 8)) / 2 ** 31;
    }
    return samples;
  };
}

function floatDecoder(width: number, littleEndian: boolean): BlockCoding["decode"] {
  const output = reusable(Float32Array);
  return (bytes) => {
    const samples = output(bytes.length / width);
    const view = viewOf(bytes);
    for (let i = 0; i < samples.length; i++) {
      samples[i] = finiteOrZero(
        width === 4
          ? view.getFloat32(4 * i, littleEndian)
          : Math.fround(view.getFloat64(8 * i, littleEndian)),
      );
    }
    return samples;
  };
}

/** One NaN or infinity would poison every filter after it. */
export function finiteOrZero(sample: number): number {
  return Number.isFinite(sample) ? sample : 0;
}

/** A run of blocks, as a header describes it. */
export interface BlockData extends Layout {
  coding: BlockCoding;
  /** Undefined where the samples run to the end of the file. */
  dataBytes: number | undefined;
}

/** Decodes the blocks that the reader stands at. */
export async function* decodeBlocks(
  reader: ByteReader,
  { coding, dataBytes, sampleRate, channels, tally, fileBytes }: BlockData & DecoderOptions,
): AsyncGenerator<PcmChunk> {
  const { blockBytes, framesPerBlock } = coding;
  const secondsIn = (bytes: number) => (Math.floor(bytes / blockBytes) * framesPerBlock) / sampleRate;
  if (dataBytes !== undefined) tally.declare(secondsIn(dataBytes));
  else if (fileBytes !== undefined) checkLength(secondsIn(fileBytes - reader.position));

  for (let left = dataBytes ?? Infinity; left > 0; ) {
    const bytes = await reader.peek(Math.min(blockBytes, left));
    const available = Math.min(bytes.length, left, MAX_CHUNK_BYTES);
    const whole = available - (available % blockBytes);
    if (whole === 0) {
      const samples = coding.decodePartial?.(bytes.subarray(0, available));
      if (samples) yield { samples, sampleRate, channels };
      return;
    }
    reader.advance(whole);
    left -= whole;
    yield { samples: coding.decode(bytes.subarray(0, whole)), sampleRate, channels };
  }
}
