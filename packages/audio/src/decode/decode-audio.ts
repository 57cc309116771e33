import type { PcmChunk } from "../pcm.ts";
import { ByteReader } from "./byte-reader.ts";
import type { Decoder } from "./decoder.ts";
import { type AudioFormat, notAudio, recognise } from "./formats.ts";
import { NeedsFfmpeg } from "./limits.ts";
import { decodeSphere } from "./sphere.ts";
import { Tally } from "./tally.ts";
import { decodeWav } from "./wav.ts";

/** Options of {@link decodeAudio}. */
export interface DecodeOptions {
  /** Called at most once, at the end, if the audio was damaged or cut short. The message says where. */
  onWarning?: (message: string) => void;
}

/** A decoder that brings WebAssembly with it is loaded only when a file needs it. */
function lazy(load: () => Promise<Decoder>): Decoder {
  return async function* (reader, options) {
    yield* (await load())(reader, options);
  };
}

const DECODERS: Record<NonNullable<AudioFormat["decoder"]>, Decoder> = {
  wav: decodeWav,
  sphere: decodeSphere,
  mp3: lazy(async () => (await import("./mp3.ts")).decodeMp3),
  ogg: lazy(async () => (await import("./ogg.ts")).decodeOgg),
  flac: lazy(async () => (await import("./flac.ts")).decodeFlac),
};

/** The decoder of a recognised format, or a refusal that says why there is none. */
export function decoderFor(format: AudioFormat | undefined): Decoder {
  if (!format) throw notAudio();
  if (!format.decoder) throw new NeedsFfmpeg(format.name);
  return DECODERS[format.decoder];
}

/**
 * Decodes WAV, SPHERE, MP3, Ogg (Vorbis, Opus, FLAC) or FLAC, recognised by content, in constant memory.
 * Chunks have the file's own rate and channels. Bad input throws a `StoryseamError`.
 */
export async function* decodeAudio(
  bytes: AsyncIterable<Uint8Array>,
  { onWarning }: DecodeOptions = {},
): AsyncIterable<PcmChunk> {
  const reader = new ByteReader(bytes);
  try {
    const decode = decoderFor(await recognise(reader));
    const tally = new Tally();
    yield* tally.watch(decode(reader, { tally }), onWarning);
  } finally {
    await reader.close();
  }
}
