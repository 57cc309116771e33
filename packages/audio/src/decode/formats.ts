import { StoryseamError } from "@storyseam/core";
import { type ByteReader, latin1 } from "./byte-reader.ts";
import { findMp3Frame, id3Bytes, skipId3Tags } from "./mp3-frames.ts";
import { foreignWavCodec } from "./wav.ts";

/** A format, as recognised from the first bytes of a file. */
export interface AudioFormat {
  /** For messages. */
  name: string;
  /** Which decoder of ours reads it. Without one it needs ffmpeg. */
  decoder?: "wav" | "sphere" | "mp3" | "ogg" | "flac";
  /** For a format without a decoder of ours, the container, where it is one that holds chapters. */
  container?: "mp4" | "matroska";
}

/** Room for the junk that some MP3 files begin with. */
const HEAD_BYTES = 256 << 10;
const SIGNATURE_BYTES = 600;
const MP3: AudioFormat = { name: "MP3", decoder: "mp3" };

/** Signatures, one character a byte. Each is long or binary enough that no text begins with it. */
const SIGNATURES: [pattern: string, format: AudioFormat][] = [
  ["(RIFF|RIFX|RF64|BW64).{4}WAVE", { name: "WAV", decoder: "wav" }],
  ["NIST_1A\n", { name: "SPHERE", decoder: "sphere" }],
  ["OggS\0", { name: "Ogg", decoder: "ogg" }],
  ["fLaC[\0\x80]", { name: "FLAC", decoder: "flac" }],
  ["\0.{3}(ftyp|moov|mdat|free|wide|skip|styp)", { name: "MP4, M4A or QuickTime", container: "mp4" }],
  ["\x1a\x45\xdf\xa3", { name: "Matroska or WebM", container: "matroska" }],
  ["RIFF.{4}AVI ", { name: "AVI" }],
  ["riff\x2e\x91\xcf\x11", { name: "Wave64" }],
  ["FORM.{4}AIF[FC]", { name: "AIFF" }],
  ["caff\0\x01", { name: "CAF" }],
  ["\\.snd\0", { name: "Sun AU" }],
  ["\x30\x26\xb2\x75\x8e\x66\xcf\x11", { name: "WMA or WMV" }],
  ["FLV\x01", { name: "Flash video" }],
  ["\\.RMF\0|\\.ra\xfd", { name: "RealMedia" }],
  ["#!AMR(-WB)?\n", { name: "AMR" }],
  ["wvpk.{3}\0", { name: "WavPack" }],
  ["MAC .\x0f", { name: "Monkey's Audio" }],
  ["TTA1[\x01\x02]", { name: "True Audio" }],
  ["ajkg[\x01-\x03]", { name: "Shorten" }],
  ["DSD \x1c\0", { name: "DSF" }],
  ["\x06\x0e\x2b\x34", { name: "MXF" }],
  ["\0\0\x01\xba", { name: "MPEG video" }],
  ["G\x40[\0-\x1f].{185}G.{187}G|.{4}G\x40[\0-\x1f].{189}G.{191}G", { name: "an MPEG transport stream" }],
  ["\xff[\xf0\xf1\xf8\xf9]|ADIF[\0-\x1f]", { name: "AAC" }],
  ["\x0b\x77", { name: "AC-3" }],
  ["\x7f\xfe\x80\x01", { name: "DTS" }],
];

const BYTE_ORDER_MARK = /^(\xff\xfe|\xfe\xff|\xef\xbb\xbf)/;
const PLAYLIST = /^(\xef\xbb\xbf)?\s*(#EXTM3U|ffconcat |\[playlist\]|(<\?xml.*)?<MPD\b)/s;

function formatOf(head: Uint8Array): AudioFormat | undefined {
  const start = latin1(head, 0, SIGNATURE_BYTES);
  const format = SIGNATURES.find(([pattern]) => new RegExp(`^(?:${pattern})`, "s").test(start))?.[1];
  const foreignCodec = format?.decoder === "wav" && foreignWavCodec(head);
  if (foreignCodec) return { name: foreignCodec };
  return format ?? (!BYTE_ORDER_MARK.test(start) && findMp3Frame(head) >= 0 ? MP3 : undefined);
}

/**
 * Whether a file that begins with these bytes is audio or video, rather than text or anything else.
 * Give it 16 kB or more, so that an MP3 without tags shows several frames.
 */
export function looksLikeAudio(headBytes: Uint8Array): boolean {
  return id3Bytes(headBytes, 0) > 0 || formatOf(headBytes) !== undefined;
}

/** Recognises the format and moves the reader to its first byte, past tags and junk. Undefined if unknown. */
export async function recognise(reader: ByteReader): Promise<AudioFormat | undefined> {
  if ((await reader.peek(1)).length === 0) throw new StoryseamError("the file is empty");
  await skipId3Tags(reader);
  const head = (await reader.peek(HEAD_BYTES)).subarray(0, HEAD_BYTES);
  if (PLAYLIST.test(latin1(head, 0, SIGNATURE_BYTES))) {
    throw new StoryseamError("the file is a playlist, not audio");
  }
  const format = formatOf(head);
  if (format === MP3) reader.advance(findMp3Frame(head));
  // After an ID3 tag, frames are worth looking for however far on they are.
  return format ?? (reader.position > 0 ? MP3 : undefined);
}

/** The refusal of a file that nothing recognises. */
export function notAudio(): StoryseamError {
  return new StoryseamError("the file is not audio or video in a known format");
}
