import { StoryseamError } from "@storyseam/core";

/** A frame, with its flags and body as they are stored, so that it can be copied without being understood. */
export interface Frame {
  id: string;
  flags: number;
  body: Uint8Array;
}

export interface Tag {
  /** 3 for ID3v2.3, 4 for ID3v2.4. */
  version: number;
  frames: Frame[];
}

/** The size of a tag's header, of its footer, and of a frame's header. */
const HEADER_BYTES = 10;
/** A flag of a v2.4 frame. */
export const FRAME_UNSYNCHRONISED = 0x02;

const TAG_UNSYNCHRONISED = 0x80;
const TAG_EXTENDED = 0x40;
const TAG_HAS_FOOTER = 0x10;

/** How many bytes the ID3v2 tag at the start of a file takes, from its first ten; 0 if there is none. */
export function id3TagLength(bytes: Uint8Array): number {
  if (bytes.length < HEADER_BYTES || String.fromCharCode(...bytes.subarray(0, 3)) !== "ID3") return 0;
  const hasFooter = bytes[3] === 4 && (bytes[5] & TAG_HAS_FOOTER) !== 0;
  return HEADER_BYTES + integerAt(bytes, 6, 7) + (hasFooter ? HEADER_BYTES : 0);
}

/** A big-endian integer in four bytes, of which each holds 8 bits, or 7 where it is "synchsafe". */
export function integerAt(bytes: Uint8Array, at: number, bits: 7 | 8): number {
  return bytes.subarray(at, at + 4).reduce((value, byte) => value * 2 ** bits + byte, 0);
}

/** The tag at the start of the bytes; an empty v2.3 tag if there is none. */
export function parseTag(bytes: Uint8Array): Tag {
  const length = id3TagLength(bytes);
  if (length === 0) return { version: 3, frames: [] };
  if (length > bytes.length) throw new StoryseamError("the ID3 tag is cut short");
  const [version, , flags] = bytes.subarray(3);
  if (version !== 3 && version !== 4) {
    throw new StoryseamError(`an ID3v2.${version} tag cannot hold chapters; convert it to ID3v2.3`);
  }
  const stored = bytes.subarray(HEADER_BYTES, HEADER_BYTES + integerAt(bytes, 6, 7));
  const isUnsynchronised = (flags & TAG_UNSYNCHRONISED) !== 0;
  let body = isUnsynchronised && version === 3 ? resynchronised(stored) : stored;
  if (flags & TAG_EXTENDED)
    body = body.subarray(version === 3 ? 4 + integerAt(body, 0, 8) : integerAt(body, 0, 7));
  const frames = parseFrames(body, version);
  if (isUnsynchronised && version === 4) for (const frame of frames) frame.flags |= FRAME_UNSYNCHRONISED;
  return { version, frames };
}

export function parseFrames(bytes: Uint8Array, version: number): Frame[] {
  // Some writers put v2.3's plain sizes in a v2.4 tag.
  const frames = (version === 4 ? framesSized(bytes, 7) : undefined) ?? framesSized(bytes, 8);
  if (!frames) throw new StoryseamError("the ID3 tag is damaged");
  return frames;
}

function framesSized(bytes: Uint8Array, bits: 7 | 8): Frame[] | undefined {
  const frames: Frame[] = [];
  let at = 0;
  while (at + HEADER_BYTES <= bytes.length && bytes[at] !== 0) {
    const id = String.fromCharCode(...bytes.subarray(at, at + 4));
    const end = at + HEADER_BYTES + integerAt(bytes, at + 4, bits);
    if (!/^[A-Z\d]{3}[A-Z\d \0]$/.test(id) || end > bytes.length) return undefined;
    frames.push({
      id,
      flags: (bytes[at + 8] << 8) | bytes[at + 9],
      body: bytes.subarray(at + HEADER_BYTES, end),
    });
    at = end;
  }
  // A wrong size can land on a zero inside a frame, which only looks like the start of the padding.
  return bits === 8 || bytes.subarray(at).every((byte) => byte === 0) ? frames : undefined;
}

/** Takes out the zero that follows each 0xFF in unsynchronised data. */
export function resynchronised(bytes: Uint8Array): Uint8Array {
  return bytes.filter((byte, at) => byte !== 0 || bytes[at - 1] !== 0xff);
}
