import { type DecodeOptions, decoderFor } from "../decode/decode-audio.ts";
import { type AudioFormat, recognise } from "../decode/formats.ts";
import { checkFraming } from "../decode/framing.ts";
import { countMp3Seconds } from "../decode/mp3-frames.ts";
import { Tally } from "../decode/tally.ts";
import type { PcmChunk } from "../pcm.ts";
import { findFfmpeg } from "./ffmpeg.ts";
import { decodeWithFfmpeg } from "./ffmpeg-decoder.ts";
import { countPacketSeconds } from "./ffmpeg-packets.ts";
import { type AudioSource, type OpenSource, openSource, regularFile, spool } from "./source.ts";

/** Options of {@link openAudio}. */
export interface OpenAudioOptions extends DecodeOptions {
  /** A rate that the decoder may resample to. It is only a hint: read each chunk's own rate. */
  sampleRate?: number;
  /** False to decode without ffmpeg even where it is installed. */
  ffmpeg?: boolean;
  /** The share read so far, from 0 to 1. Where the length is unknown, only the final 1 is reported. */
  onProgress?: (fraction: number) => void;
  /** Stops the reading, which then throws the signal's reason. */
  signal?: AbortSignal;
}

/** What a file's sound is, before any resampling. */
export interface AudioDescription {
  seconds: number;
  sampleRate: number;
  channels: number;
}

/**
 * Decodes any audio or video, recognised by content, in constant memory. WAV and SPHERE are read directly;
 * the rest goes through ffmpeg if it is on PATH, and otherwise MP3, Ogg and FLAC still work.
 * Bad input throws a `StoryseamError` whose message does not name the file.
 */
export async function* openAudio(
  source: AudioSource,
  options: OpenAudioOptions = {},
): AsyncIterable<PcmChunk> {
  const { signal, onProgress, onWarning } = options;
  const opened = await openSource(source, signal);
  try {
    const format = await recognise(opened.reader);
    // ffmpeg may know a file that we do not, but an unknown stream is not worth copying to disk to find out.
    const worthFfmpeg = !isPlainPcm(format) && (format !== undefined || opened.file !== undefined);
    const decode = worthFfmpeg && options.ffmpeg !== false && findFfmpeg() ? throughFfmpeg : inProcess;
    const tally = new Tally();
    for await (const chunk of tally.watch(decode(opened, { ...options, format, tally }), onWarning)) {
      signal?.throwIfAborted();
      yield chunk;
    }
    onProgress?.(1);
  } finally {
    await opened.reader.close();
  }
}

/**
 * The length, rate and channels of a file's sound. Headers can be wrong, so its packets are counted. A stream is
 * decoded to its end, and so is a file whose packets show a gap or a cut, which the warning then places.
 */
export async function describeAudio(
  source: AudioSource,
  options: Omit<OpenAudioOptions, "sampleRate"> = {},
): Promise<AudioDescription> {
  let samples = 0;
  let [sampleRate, channels] = [0, 0];
  for await (const chunk of openAudio(source, options)) {
    if (samples === 0) {
      ({ sampleRate, channels } = chunk);
      const seconds = typeof source === "string" && (await countSeconds(source, options));
      if (seconds) return { seconds, sampleRate, channels };
    }
    samples += chunk.samples.length;
  }
  return { seconds: samples / channels / sampleRate, sampleRate, channels };
}

/** The length of compressed sound, without decoding it. Undefined unless the file is plainly whole. */
async function countSeconds(path: string, { ffmpeg, signal }: OpenAudioOptions): Promise<number | undefined> {
  if (!(await regularFile(path))) return undefined;
  const { reader } = await openSource(path, signal);
  try {
    const format = await recognise(reader);
    if (format?.decoder === "mp3") return await countMp3Seconds(reader);
    if (isPlainPcm(format) || ffmpeg === false || !findFfmpeg()) return undefined;
    const tally = new Tally();
    await checkFraming(reader, { format, tally });
    return tally.isFlawed ? undefined : await countPacketSeconds(path, { format, signal });
  } finally {
    await reader.close();
  }
}

/** These take no longer to read than to count, and never go to ffmpeg. */
function isPlainPcm(format: AudioFormat | undefined): boolean {
  return format?.decoder === "wav" || format?.decoder === "sphere";
}

/** The format of a file, from its first bytes; undefined if it is none that is known without ffmpeg. */
export async function recogniseAudio(path: string): Promise<AudioFormat | undefined> {
  const { reader } = await openSource(path, undefined);
  return recognise(reader).finally(() => reader.close());
}

interface Job extends OpenAudioOptions {
  format: AudioFormat | undefined;
  tally: Tally;
}

async function* inProcess({ reader, file }: OpenSource, job: Job): AsyncGenerator<PcmChunk> {
  const { format, tally, sampleRate, onProgress } = job;
  for await (const chunk of decoderFor(format)(reader, { tally, sampleRate, fileBytes: file?.bytes })) {
    yield chunk;
    if (file) onProgress?.(Math.min(1, reader.position / file.bytes));
  }
}

async function* throughFfmpeg({ reader, file }: OpenSource, job: Job): AsyncGenerator<PcmChunk> {
  if (file) {
    const startByte = reader.position;
    const framingChecked = await checkFraming(reader, job);
    return yield* decodeWithFfmpeg(file.path, { ...job, startByte, framingChecked });
  }
  const copy = await spool(reader);
  let reopened: OpenSource | undefined;
  try {
    reopened = await openSource(copy.path, job.signal);
    yield* throughFfmpeg(reopened, job);
  } finally {
    await reopened?.reader.close();
    copy.remove();
  }
}
