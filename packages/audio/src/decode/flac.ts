import { StoryseamError } from "@storyseam/core";
import { FLACDecoder } from "@wasm-audio-decoders/flac";
import type { PcmChunk } from "../pcm.ts";
import { type ByteReader, latin1, viewOf } from "./byte-reader.ts";
import { crcOf, crcTable } from "./crc.ts";
import type { DecoderOptions } from "./decoder.ts";
import { checkLayout, type Layout, NeedsFfmpeg } from "./limits.ts";
import type { Tally } from "./tally.ts";
import { type PacketDecoder, wasmDecoder } from "./wasm-decoder.ts";

/** FLAC's STREAMINFO block (RFC 9639, section 8.2). */
interface StreamInfo extends Layout {
  bits: number;
  maxBlockSamples: number;
  /** 0 where the encoder did not know. */
  totalSamples: number;
}

const MARKER_BYTES = 4;
const BLOCK_HEADER_BYTES = 4;
/** The marker and the STREAMINFO block, with which every stream begins. */
const STREAM_HEAD_BYTES = 42;
const LAST_BLOCK = 0x80;
const MAX_FRAME_HEADER_BYTES = 16;
/** Audio can imitate a frame header, but not this many times in one frame. */
const MAX_FALSE_HEADERS = 8;
const CRC8 = crcTable(0x07, 8);
const CRC16 = crcTable(0x8005, 16);

function parseStreamInfo(head: Uint8Array): StreamInfo {
  if (head.length < STREAM_HEAD_BYTES) throw new StoryseamError("the FLAC file ends before its first sample");
  const view = viewOf(head);
  const packed = view.getUint32(18);
  const info = {
    maxBlockSamples: view.getUint16(10),
    sampleRate: packed >>> 12,
    channels: ((packed >> 9) & 7) + 1,
    bits: ((packed >> 4) & 31) + 1,
    totalSamples: (packed & 15) * 2 ** 32 + view.getUint32(22),
  };
  checkLayout(info);
  // The library scales only whole bytes to full scale.
  if (info.bits % 8 !== 0) throw new NeedsFfmpeg(`${info.bits}-bit FLAC`);
  return info;
}

/** A decoder of whole frames, for the stream that begins with these bytes. */
export function flacFrameDecoder(head: Uint8Array, tally: Tally): PacketDecoder {
  const { sampleRate, channels } = parseStreamInfo(head);
  // Frames at an unusual rate refer to STREAMINFO for it.
  const onlyMetadata = head.slice(0, STREAM_HEAD_BYTES);
  onlyMetadata[MARKER_BYTES] |= LAST_BLOCK;
  return wasmDecoder({
    sampleRate,
    channels,
    tally,
    create: () => new FLACDecoder(),
    prime: (flac) => flac.decodeFrames([onlyMetadata]),
    decode: (flac, frames) => flac.decodeFrames(frames),
  });
}

/** Decodes native FLAC. */
export async function* decodeFlac(reader: ByteReader, { tally }: DecoderOptions): AsyncGenerator<PcmChunk> {
  const head = await reader.peek(STREAM_HEAD_BYTES);
  const info = parseStreamInfo(head);
  const decode = flacFrameDecoder(head, tally);
  if (info.totalSamples > 0) tally.declare(info.totalSamples / info.sampleRate);
  await skipMetadata(reader);

  // No frame is much larger than its samples stored plainly.
  const windowBytes = (info.maxBlockSamples || 0xffff) * info.channels * (info.bits / 8 + 1) + 1024;
  for (;;) {
    const bytes = (await reader.peek(windowBytes)).subarray(0, windowBytes);
    if (bytes.length === 0) return;
    const end = frameEnd(bytes, bytes.length < windowBytes);
    if (end > 0) {
      reader.advance(end);
      yield await decode([bytes.subarray(0, end)]);
    } else if (startsWithTag(bytes, 0)) return;
    else {
      tally.noteDamage();
      const next = nextHeader(bytes, 1);
      reader.advance(
        next < bytes.length || bytes.length < windowBytes ? next : next - MAX_FRAME_HEADER_BYTES,
      );
    }
  }
}

async function skipMetadata(reader: ByteReader): Promise<void> {
  await reader.skip(MARKER_BYTES);
  for (let last = false; !last; ) {
    const header = await reader.read(BLOCK_HEADER_BYTES);
    if (header.length < BLOCK_HEADER_BYTES) return;
    last = header[0] >= LAST_BLOCK;
    await reader.skip(viewOf(header).getUint32(0) & 0xffffff);
  }
}

/** Frames do not give their size: one ends where its CRC holds and the next begins. 0 if none starts here. */
function frameEnd(bytes: Uint8Array, fileEnds: boolean): number {
  if (!isFrameHeader(bytes, 0)) return 0;
  let crc = 0;
  let at = 0;
  for (let tries = 0; tries < MAX_FALSE_HEADERS && at < bytes.length; tries++) {
    const next = nextHeader(bytes, at + 1);
    crc = crcOf(bytes.subarray(at, next), CRC16, crc);
    at = next;
    if (crc === 0 && (at < bytes.length || fileEnds)) return at;
  }
  // Some taggers put their tags after the last frame.
  for (let end = 1; end < at; end++) {
    if (startsWithTag(bytes, end) && crcOf(bytes.subarray(0, end), CRC16) === 0) return end;
  }
  return 0;
}

function startsWithTag(bytes: Uint8Array, at: number): boolean {
  return (bytes[at] === 0x54 || bytes[at] === 0x41) && /^(TAG|APETAGEX)/.test(latin1(bytes, at, 8));
}

function nextHeader(bytes: Uint8Array, from: number): number {
  let at = bytes.indexOf(0xff, from);
  while (at >= 0 && !isFrameHeader(bytes, at)) at = bytes.indexOf(0xff, at + 1);
  return at < 0 ? bytes.length : at;
}

/** RFC 9639, section 9.1: a sync code, codes for size and rate, a number coded like UTF-8, and a CRC. */
function isFrameHeader(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xfe) !== 0xf8) return false;
  const sizeCode = bytes[at + 2] >> 4;
  const rateCode = bytes[at + 2] & 15;
  const numberBytes = Math.max(1, Math.clz32(~(bytes[at + 4] << 24)));
  const sizeBytes = sizeCode === 6 ? 1 : sizeCode === 7 ? 2 : 0;
  const rateBytes = rateCode === 12 ? 1 : rateCode > 12 ? 2 : 0;
  const end = at + 5 + numberBytes + sizeBytes + rateBytes;
  return end <= bytes.length && crcOf(bytes.subarray(at, end), CRC8) === 0;
}
