import { type ByteReader, latin1, viewOf } from "./byte-reader.ts";
import { checkLength, type Layout } from "./limits.ts";
import { Tally } from "./tally.ts";

/** What the four bytes that begin an MPEG audio frame say. */
interface Mp3Header extends Layout {
  frameBytes: number;
  /** Samples of each channel. */
  samples: number;
  layer: 2 | 3;
}

/** Frames that follow one another in the file and share a layout. */
export interface Mp3Run extends Layout {
  bytes: Uint8Array;
  /** Samples of each channel. */
  samples: number;
}

/** Which decoded samples are not part of the recording, counted from the first audio frame. */
export interface Gapless {
  leadSamples: number;
  paddingStart: number;
  paddingEnd: number;
}

const MPEG1_RATES_HZ = [44100, 48000, 32000];
const MPEG1_LAYER2_KBPS = [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
const MPEG1_LAYER3_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MAX_FRAME_BYTES = 2881;
/** Headers in a row that chance does not produce. */
const CONVINCING_FRAMES = 4;
const LOOKAHEAD_BYTES = CONVINCING_FRAMES * MAX_FRAME_BYTES;
const MAX_RUN_FRAMES = 64;
const ID3_HEADER_BYTES = 10;
/** The delay of the standard decoder, which LAME's counts leave out. */
const DECODER_DELAY_SAMPLES = 529;

/** Layer I is left out: nobody uses it, and its sync word is the byte order mark of UTF-16. */
function parseHeader(bytes: Uint8Array, at: number): Mp3Header | undefined {
  if (bytes[at] !== 0xff || at + 4 > bytes.length || bytes[at + 1] < 0xe0) return undefined;
  const version = (bytes[at + 1] >> 3) & 3;
  const layer = 4 - ((bytes[at + 1] >> 1) & 3);
  if (version === 1 || (layer !== 2 && layer !== 3)) return undefined;
  const mpeg1 = version === 3;
  const kbps = (mpeg1 ? (layer === 2 ? MPEG1_LAYER2_KBPS : MPEG1_LAYER3_KBPS) : MPEG2_KBPS)[
    bytes[at + 2] >> 4
  ];
  const sampleRate = MPEG1_RATES_HZ[(bytes[at + 2] >> 2) & 3] / (mpeg1 ? 1 : version === 2 ? 2 : 4);
  if (!kbps || !sampleRate) return undefined;
  const samples = mpeg1 || layer === 2 ? 1152 : 576;
  const frameBytes = Math.floor((samples * 125 * kbps) / sampleRate) + ((bytes[at + 2] >> 1) & 1);
  return { sampleRate, channels: bytes[at + 3] >> 6 === 3 ? 1 : 2, frameBytes, samples, layer };
}

function continues(header: Mp3Header | undefined, earlier: Mp3Header): header is Mp3Header {
  return (
    header?.sampleRate === earlier.sampleRate &&
    header.layer === earlier.layer &&
    header.channels === earlier.channels
  );
}

/** Whether enough frames follow one another from here, or at least two that run to the end. */
function startsStream(bytes: Uint8Array, start: number): boolean {
  const first = parseHeader(bytes, start);
  if (!first) return false;
  for (let count = 1, at = start + first.frameBytes; count < CONVINCING_FRAMES; count++) {
    if (at + 4 > bytes.length) return count > 1 && (start === 0 || at === bytes.length);
    const header = parseHeader(bytes, at);
    if (!continues(header, first)) return false;
    at += header.frameBytes;
  }
  return true;
}

/** Where the first MP3 frame lies in these bytes, or -1. */
export function findMp3Frame(bytes: Uint8Array): number {
  let at = bytes.indexOf(0xff);
  while (at >= 0 && !startsStream(bytes, at)) at = bytes.indexOf(0xff, at + 1);
  return at;
}

/** The size of the ID3v2 tag at this place, or 0 if there is none. */
export function id3Bytes(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== 0x49 || latin1(bytes, at, 3) !== "ID3" || at + ID3_HEADER_BYTES > bytes.length) return 0;
  const sizeDigits = bytes.subarray(at + 6, at + ID3_HEADER_BYTES);
  if (bytes[at + 3] < 2 || bytes[at + 3] > 4 || sizeDigits.some((digit) => digit > 127)) return 0;
  const footerBytes = bytes[at + 5] & 0x10 ? ID3_HEADER_BYTES : 0;
  return ID3_HEADER_BYTES + sizeDigits.reduce((size, digit) => size * 128 + digit, 0) + footerBytes;
}

/** Passes over any ID3v2 tags without holding their cover art. */
export async function skipId3Tags(reader: ByteReader): Promise<void> {
  for (;;) {
    const size = id3Bytes(await reader.peek(ID3_HEADER_BYTES), 0);
    if (size === 0) return;
    await reader.skip(size);
  }
}

/** Moves to the next frame, or to the end. Returns the number of bytes passed that were not in ID3v2 tags. */
async function seekFrame(reader: ByteReader): Promise<number> {
  for (let junkBytes = 0; ; ) {
    await skipId3Tags(reader);
    const bytes = await reader.peek(2 * LOOKAHEAD_BYTES);
    const limit = bytes.length < 2 * LOOKAHEAD_BYTES ? bytes.length : bytes.length - LOOKAHEAD_BYTES;
    let at = 0;
    while (at < limit && !startsStream(bytes, at) && id3Bytes(bytes, at) === 0) at++;
    reader.advance(at);
    junkBytes += at;
    if (at === bytes.length || startsStream(bytes, at)) return junkBytes;
  }
}

/** What an encoder wrote in a first frame that holds no audio. Undefined for an ordinary frame. */
function parseInfoFrame(frame: Uint8Array, header: Mp3Header): Gapless | undefined {
  if (header.layer !== 3) return undefined;
  // Copied into enough zeros that no field can lie past the end.
  const bytes = new Uint8Array(256);
  bytes.set(frame.subarray(0, Math.min(header.frameBytes, bytes.length)));
  const view = viewOf(bytes);
  const untrimmed = (frames: number) => {
    const end = frames * header.samples;
    return { leadSamples: 0, paddingStart: end, paddingEnd: end };
  };
  if (latin1(bytes, 36, 4) === "VBRI") return untrimmed(view.getUint32(50));

  const sideInfoBytes = (header.samples === 1152 ? [17, 32] : [9, 17])[header.channels - 1];
  const start = 4 + sideInfoBytes;
  if (!["Xing", "Info"].includes(latin1(bytes, start, 4))) return undefined;
  const flags = view.getUint32(start + 4);
  const whole = untrimmed(flags & 1 ? view.getUint32(start + 8) : 0);
  // Each flag adds a field: frame count, byte count, seek table, quality.
  const encoderAt = [4, 4, 100, 4].reduce((at, size, bit) => at + ((flags >> bit) & 1) * size, start + 8);
  if (!["LAME", "Lavf", "Lavc"].includes(latin1(bytes, encoderAt, 4))) return whole;
  const delays = view.getUint32(encoderAt + 20);
  const paddingSamples = Math.max(0, (delays & 0xfff) - DECODER_DELAY_SAMPLES);
  return {
    leadSamples: ((delays >> 12) & 0xfff) + DECODER_DELAY_SAMPLES,
    paddingStart: Math.max(0, whole.paddingEnd - paddingSamples),
    paddingEnd: whole.paddingEnd,
  };
}

/** Moves to the first audio frame, and reads what the encoder said of the length. */
export async function readMp3Start(reader: ByteReader, tally: Tally): Promise<Gapless> {
  await seekFrame(reader);
  const bytes = await reader.peek(MAX_FRAME_BYTES);
  const header = parseHeader(bytes, 0);
  const gapless = header && parseInfoFrame(bytes, header);
  if (!gapless) return { leadSamples: 0, paddingStart: 0, paddingEnd: 0 };
  await reader.skip(header.frameBytes);
  // One frame's grace, since some encoders count the info frame too.
  const samples = gapless.paddingStart - gapless.leadSamples;
  if (samples > 0) tally.declare(samples / header.sampleRate, header.samples / header.sampleRate);
  return gapless;
}

/** The whole frames of an MP3 file, without tags and junk. Notes gaps and a cut last frame in the tally. */
export async function* readMp3Runs(reader: ByteReader, tally: Tally): AsyncGenerator<Mp3Run> {
  let seconds = 0;
  let previous: Mp3Header | undefined;
  for (;;) {
    const bytes = await reader.peek(LOOKAHEAD_BYTES);
    const first = parseHeader(bytes, 0);
    if (!first || (previous && !continues(first, previous) && !startsStream(bytes, 0))) {
      // Tags lie between files that were joined, and anything may follow the last frame.
      const tagged = /^(TAG|APETAGEX|LYRICS)/.test(latin1(bytes, 0, 8));
      if (bytes[0] === 0xff && bytes.length < 4) tally.cutShort = true;
      const junkBytes = await seekFrame(reader);
      const next = await reader.peek(MAX_FRAME_BYTES);
      previous = parseHeader(next, 0);
      if (!previous) return;
      if (junkBytes > 0 && !tagged) tally.noteDamage(seconds);
      if (parseInfoFrame(next, previous)) await reader.skip(previous.frameBytes);
      continue;
    }
    if (first.frameBytes > bytes.length) {
      tally.cutShort = true;
      return;
    }
    let end = 0;
    let frames = 0;
    for (; frames < MAX_RUN_FRAMES; frames++) {
      const header = parseHeader(bytes, end);
      if (!continues(header, first) || end + header.frameBytes > bytes.length) break;
      end += header.frameBytes;
    }
    reader.advance(end);
    previous = first;
    const { sampleRate, channels } = first;
    const samples = frames * first.samples;
    seconds += samples / sampleRate;
    checkLength(seconds);
    yield { bytes: bytes.subarray(0, end), samples, sampleRate, channels };
  }
}

/** The length that decoding would give. Undefined if the file is damaged or cut short, or its rate changes. */
export async function countMp3Seconds(reader: ByteReader): Promise<number | undefined> {
  const tally = new Tally();
  const { leadSamples, paddingStart, paddingEnd } = await readMp3Start(reader, tally);
  let samples = 0;
  let sampleRate = 0;
  for await (const run of readMp3Runs(reader, tally)) {
    sampleRate ||= run.sampleRate;
    if (run.sampleRate !== sampleRate) return undefined;
    samples += run.samples;
  }
  // Padding counts where more follows it, as in files that were joined.
  const end = samples > paddingEnd ? samples : Math.min(samples, paddingStart);
  const seconds = (end - leadSamples) / sampleRate;
  return tally.isFlawed || tally.fallsShort(seconds) ? undefined : seconds;
}
