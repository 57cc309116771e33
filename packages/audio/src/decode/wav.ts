import { StoryseamError } from "@storyseam/core";
import type { PcmChunk } from "../pcm.ts";
import { imaAdpcmCoding, msAdpcmCoding } from "./adpcm.ts";
import { type ByteReader, latin1, viewOf } from "./byte-reader.ts";
import type { DecoderOptions } from "./decoder.ts";
import { checkLayout, type Layout, NeedsFfmpeg } from "./limits.ts";
import { type BlockCoding, type BlockData, decodeBlocks, plainCoding } from "./sample-codings.ts";

const RIFF_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** Far above any real tag or picture that comes before the samples. */
const MAX_HEADER_BYTES = 256 << 20;
/** Enough of `fmt ` or `ds64` for every field that is read. */
const FIELD_BYTES = 40;

const TAG_MS_ADPCM = 2;
const TAG_IMA_ADPCM = 0x11;
const TAG_EXTENSIBLE = 0xfffe;
const PLAIN_KINDS: Record<number, "signed" | "float" | "a-law" | "mu-law"> = {
  1: "signed",
  3: "float",
  6: "a-law",
  7: "mu-law",
};

interface WavFormat extends Layout {
  tag: number;
  blockBytes: number;
  bits: number;
  littleEndian: boolean;
}

/** Decodes WAV, RF64 and RIFX. */
export async function* decodeWav(reader: ByteReader, options: DecoderOptions): AsyncGenerator<PcmChunk> {
  yield* decodeBlocks(reader, { ...options, ...(await readHeader(reader, options.fileBytes)) });
}

/** The name of the WAV file's codec if the head shows it to be one that `decodeWav` lacks. */
export function foreignWavCodec(head: Uint8Array): string | undefined {
  const littleEndian = isLittleEndian(head);
  for (let at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= head.length; ) {
    const size = viewOf(head).getUint32(at + 4, littleEndian);
    const start = at + CHUNK_HEADER_BYTES;
    if (latin1(head, at, 4) === "fmt ") {
      const format = parseFormat(head.subarray(start, start + size), littleEndian);
      return format && foreignCodec(format);
    }
    at = start + size + (size % 2);
  }
  return undefined;
}

function isLittleEndian(head: Uint8Array): boolean {
  return latin1(head, 0, 4) !== "RIFX";
}

/** Reads up to the first sample. */
async function readHeader(reader: ByteReader, fileBytes: number | undefined): Promise<BlockData> {
  const start = reader.position;
  const riff = await readFully(reader, RIFF_HEADER_BYTES);
  const littleEndian = isLittleEndian(riff);
  const riffEnd = start + CHUNK_HEADER_BYTES + viewOf(riff).getUint32(4, littleEndian);
  let format: WavFormat | undefined;
  let rf64DataBytes: number | undefined;

  for (;;) {
    const header = await readFully(reader, CHUNK_HEADER_BYTES);
    const id = latin1(header, 0, 4);
    const size = viewOf(header).getUint32(4, littleEndian);
    if (id === "data") {
      if (!format) throw new StoryseamError("the WAV file does not give its format before its samples");
      const { sampleRate, channels } = format;
      // Some recorders carry on past 4 GB and let the size wrap round.
      const wrapped = fileBytes !== undefined && fileBytes - reader.position - size >= 2 ** 32;
      let dataBytes = rf64DataBytes || (wrapped || isPlaceholder(size) ? undefined : size);
      if (size === 0 && riffEnd > reader.position && startsWithChunk(await reader.peek(4))) dataBytes = 0;
      return { sampleRate, channels, coding: codingOf(format), dataBytes };
    }
    if (!startsWithChunk(header)) throw new StoryseamError("the WAV header is damaged");
    if (reader.position - start + size > MAX_HEADER_BYTES) {
      throw new StoryseamError(`the WAV header is damaged: a chunk claims ${size} bytes`);
    }
    const fields = await readFully(reader, Math.min(size, FIELD_BYTES));
    if (id === "fmt ") format = parseFormat(fields, littleEndian);
    if (id === "ds64" && size >= 16) rf64DataBytes = Number(viewOf(fields).getBigUint64(8, true));
    await reader.skip(size - fields.length);
    // An odd chunk should be padded with a zero, but not every writer does so.
    if (size % 2 === 1 && (await reader.peek(1))[0] <= 32) reader.advance(1);
  }
}

async function readFully(reader: ByteReader, count: number): Promise<Uint8Array> {
  const bytes = await reader.read(count);
  if (bytes.length < count) throw new StoryseamError("the WAV file ends before its first sample");
  return bytes;
}

function startsWithChunk(bytes: Uint8Array): boolean {
  return /^\w[ -~]{3}$/.test(latin1(bytes, 0, 4));
}

/** Writers that cannot seek back leave 0, or about the largest signed (sox, arecord) or unsigned size. */
function isPlaceholder(size: number): boolean {
  return size === 0 || size >= 0xffff0000 || (size >= 0x7fff0000 && size <= 0x80000000);
}

function parseFormat(fields: Uint8Array, littleEndian: boolean): WavFormat | undefined {
  if (fields.length < 16) return undefined;
  const view = viewOf(fields);
  const tag = view.getUint16(0, littleEndian);
  return {
    // The extensible form keeps the real tag in the first field of a GUID.
    tag: tag === TAG_EXTENSIBLE && fields.length >= 28 ? view.getUint32(24, littleEndian) : tag,
    channels: view.getUint16(2, littleEndian),
    sampleRate: view.getUint32(4, littleEndian),
    blockBytes: view.getUint16(12, littleEndian),
    bits: view.getUint16(14, littleEndian),
    littleEndian,
  };
}

function foreignCodec({ tag, bits }: WavFormat): string | undefined {
  if (tag in PLAIN_KINDS || ((tag === TAG_MS_ADPCM || tag === TAG_IMA_ADPCM) && bits === 4)) return undefined;
  return `WAV with codec 0x${tag.toString(16)}`;
}

function codingOf(format: WavFormat): BlockCoding {
  checkLayout(format);
  const foreign = foreignCodec(format);
  if (foreign) throw new NeedsFfmpeg(foreign);
  const { tag, blockBytes, bits, channels } = format;
  const adpcm = tag === TAG_MS_ADPCM ? msAdpcmCoding : imaAdpcmCoding;
  const coding = tag in PLAIN_KINDS ? uncompressedCoding(format) : adpcm(blockBytes, channels);
  if (coding) return coding;
  throw new StoryseamError(`the WAV header is damaged: ${bits}-bit samples in blocks of ${blockBytes} bytes`);
}

function uncompressedCoding({ tag, blockBytes, bits, channels, littleEndian }: WavFormat) {
  // Samples may sit in wider containers (20 bits in 32), so the block size rules unless it is impossible.
  const needed = Math.ceil(bits / 8);
  const container = blockBytes / channels;
  const fits = Number.isInteger(container) && container >= needed && (needed > 2 || container === needed);
  const bytes = fits ? container : needed;
  const kind = PLAIN_KINDS[tag] === "signed" && bytes === 1 ? "unsigned" : PLAIN_KINDS[tag];
  return plainCoding({ kind, bytes, littleEndian }, channels);
}
