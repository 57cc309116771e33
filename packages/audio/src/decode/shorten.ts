// Shorten: blocks of each channel in turn, each a Rice-coded residual of a polynomial or linear predictor.
// The commands, field widths and rounding were checked against FFmpeg's libavcodec/shorten.c, and a test compares
// the samples with ffmpeg's. That file has no mu-law, so the two mu-law types are tested on known values only.
import { StoryseamError } from "@storyseam/core";
import type { PcmChunk } from "../pcm.ts";
import { type ByteReader, latin1 } from "./byte-reader.ts";
import type { Layout } from "./limits.ts";
import { BrokenCode, RiceReader } from "./rice-reader.ts";
import { MU_LAW } from "./sample-codings.ts";
import type { Tally } from "./tally.ts";

/** Commands 0 to 3 are blocks predicted by a polynomial of that order. */
const [QUIT, BLOCK_SIZE, BIT_SHIFT, LINEAR_PREDICTION, ZEROS, VERBATIM] = [4, 5, 6, 7, 8, 9];
/** Each polynomial as weights of the samples before, the latest first. */
const POLYNOMIALS = [[], [1], [2, -1], [3, -3, 1]];
const WEIGHT_FRACTION_BITS = 5;
const MAX_BLOCK_FRAMES = 0xffff;
const MAX_HISTORY = 1024;
const MAX_BIT_SHIFT = 32;
const MAGIC_BYTES = 5;
/** More than one block of every channel takes: real blocks have 256 samples. */
const ROUND_BYTES = 256 << 10;
const CHUNK_SAMPLES = 1 << 16;

/** Turns a coded value, from which `shift` low bits were dropped, into a 16-bit sample. */
type Expand = (value: number, shift: number) => number;

/** For each shift, the mu-law magnitudes whose step holds a multiple of 2^shift: the ones that can be coded. */
const MU_LAW_RANKS = Array.from({ length: 13 }, (_, shift) =>
  Array.from({ length: 128 }, (_, code) => code).filter((code) => {
    const step = 1 << (code >> 4);
    const start = 16 * (step - 1) + (code & 15) * step;
    return (-start & ((1 << shift) - 1)) < step;
  }),
);

/** Mu-law is coded by signed rank. One rank past the last is full scale, and the next is negative zero. */
const expandMuLaw: Expand = (value, shift) => {
  const ranks = MU_LAW_RANKS[Math.min(shift, MU_LAW_RANKS.length - 1)];
  const fullScale = -value === ranks.length && ranks.at(-1) !== 127;
  const code = ranks[Math.abs(value)] ?? (fullScale ? 127 : 0);
  return MU_LAW[(value < 0 ? 127 : 255) - code];
};
const expandLinear: Expand = (value, shift) => value << shift;

/** By the stream's type number: mu-law, 16 bits in either byte order, and mu-law with -1 for negative zero. */
const EXPANDERS: Record<number, Expand | undefined> = {
  0: expandMuLaw,
  3: expandLinear,
  5: expandLinear,
  8: (value, shift) => expandMuLaw(value < 0 ? value + 1 : value, shift),
};

interface Channel {
  /** The last samples of earlier blocks, then the current block. */
  values: Int32Array;
  /** The means of the last few blocks. */
  means: number[];
}

class ShortenStream {
  finished = false;
  readonly #bits: RiceReader;
  /** Version 2 rounds where version 1 truncates. */
  readonly #rounds: boolean;
  readonly #expand: Expand;
  readonly #history: number;
  readonly #channels: Channel[];
  #blockFrames: number;
  #shift = 0;

  constructor(bits: RiceReader, { version, channels }: { version: number; channels: number }) {
    this.#bits = bits;
    this.#rounds = version > 1;
    const type = bits.long();
    const expand = EXPANDERS[type];
    if (!expand) throw new StoryseamError(`shorten-compressed samples of type ${type} cannot be read`);
    this.#expand = expand;
    if (bits.long() !== channels) throw new BrokenCode();
    this.#blockFrames = atMost(bits.long(), MAX_BLOCK_FRAMES);
    this.#history = Math.max(3, atMost(bits.long(), MAX_HISTORY));
    const meanCount = atMost(bits.long(), MAX_HISTORY);
    for (let skipped = bits.long(); skipped > 0; skipped--) bits.unsigned(7);
    this.#channels = Array.from({ length: channels }, () => ({
      values: new Int32Array(this.#history + MAX_BLOCK_FRAMES),
      means: new Array(meanCount).fill(0),
    }));
  }

  /** Decodes the next block of every channel into `output`, and returns the number of samples. */
  decodeRound(output: Int16Array): number {
    const bits = this.#bits;
    for (let channel = 0; channel < this.#channels.length; ) {
      const command = atMost(bits.unsigned(2), VERBATIM);
      this.finished = command === QUIT;
      if (this.finished) return 0;
      if (command === BLOCK_SIZE) this.#blockFrames = atMost(bits.long(), MAX_BLOCK_FRAMES);
      else if (command === BIT_SHIFT) this.#shift = atMost(bits.unsigned(2), MAX_BIT_SHIFT);
      else if (command === VERBATIM) for (let count = bits.unsigned(5); count > 0; count--) bits.unsigned(8);
      else this.#decodeBlock(command, channel++, output);
    }
    return this.#blockFrames * this.#channels.length;
  }

  #decodeBlock(command: number, channel: number, output: Int16Array): void {
    const { values, means } = this.#channels[channel];
    const start = this.#history;
    const end = start + this.#blockFrames;
    if (command === ZEROS) values.fill(0, start, end);
    else this.#predict(command, values, this.#mean(means) >> (this.#rounds ? this.#shift : 0));

    for (let i = start, out = channel; i < end; i++, out += this.#channels.length) {
      output[out] = this.#expand(values[i], this.#shift);
    }
    means.push(this.#mean(values.subarray(start, end)) << (this.#rounds ? this.#shift : 0));
    means.shift();
    values.copyWithin(0, end - start, end);
  }

  #predict(command: number, values: Int32Array, mean: number): void {
    const bits = this.#bits;
    const residualBits = atMost(bits.unsigned(3), 30);
    const linear = command === LINEAR_PREDICTION;
    const weights = linear
      ? Array.from({ length: atMost(bits.unsigned(2), this.#history) }, () =>
          bits.signed(WEIGHT_FRACTION_BITS),
        )
      : POLYNOMIALS[command];
    const fractionBits = linear ? WEIGHT_FRACTION_BITS : 0;
    const bias = linear && this.#rounds ? 1 << WEIGHT_FRACTION_BITS : 0;
    // Predictors work about the recent mean. For polynomials above order 0 it cancels out.
    for (let i = this.#history; i < this.#history + this.#blockFrames; i++) {
      let sum = bias;
      for (let lag = 0; lag < weights.length; lag++) sum += weights[lag] * (values[i - 1 - lag] - mean);
      values[i] = bits.signed(residualBits) + (sum >> fractionBits) + mean;
    }
  }

  #mean(values: ArrayLike<number>): number {
    let sum = this.#rounds ? values.length >> 1 : 0;
    for (let i = 0; i < values.length; i++) sum += values[i];
    return values.length === 0 ? 0 : Math.trunc(sum / values.length);
  }
}

function atMost(value: number, limit: number): number {
  if (value > limit) throw new BrokenCode();
  return value;
}

/** Decodes the shorten stream that follows a SPHERE header. It has no way to recover from damage. */
export async function* decodeShorten(
  reader: ByteReader,
  { sampleRate, channels, tally }: Layout & { tally: Tally },
): AsyncGenerator<PcmChunk> {
  const magic = await reader.read(MAGIC_BYTES);
  const version = magic[4];
  if (latin1(magic, 0, 4) !== "ajkg" || !(version >= 1 && version <= 3)) {
    throw new StoryseamError("the SPHERE file does not hold the shorten data that its header promises");
  }
  const bits = new RiceReader();
  const output = new Int16Array(CHUNK_SAMPLES + MAX_BLOCK_FRAMES * channels);
  let stream: ShortenStream | undefined;
  for (let broken = false; !broken && !stream?.finished; ) {
    const bytes = (await reader.peek(2 * ROUND_BYTES)).subarray(0, 2 * ROUND_BYTES);
    bits.moveTo(bytes);
    let filled = 0;
    try {
      stream ??= new ShortenStream(bits, { version, channels });
      while (!stream.finished && filled < CHUNK_SAMPLES && bits.bytesRead < ROUND_BYTES) {
        filled += stream.decodeRound(output.subarray(filled));
      }
    } catch (error) {
      if (!(error instanceof BrokenCode)) throw error;
      broken = true;
      tally.cutShort = true;
    }
    reader.advance(Math.min(bits.bytesRead, bytes.length));
    yield { samples: output.subarray(0, filled), sampleRate, channels };
  }
}
