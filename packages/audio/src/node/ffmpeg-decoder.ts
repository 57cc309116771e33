import { StoryseamError } from "@storyseam/core";
import { ByteReader } from "../decode/byte-reader.ts";
import { type AudioFormat, notAudio } from "../decode/formats.ts";
import { checkLayout, checkLength } from "../decode/limits.ts";
import { Tally } from "../decode/tally.ts";
import { decodeWav } from "../decode/wav.ts";
import type { PcmChunk } from "../pcm.ts";
import { FfmpegFailure, type FfmpegLogLine, ffmpegInput, runFfmpeg } from "./ffmpeg.ts";
import { InputReport } from "./ffmpeg-report.ts";

/** Options of {@link decodeWithFfmpeg}. */
export interface FfmpegDecoderOptions {
  format: AudioFormat | undefined;
  /** Where the format's own bytes begin, past tags and junk. */
  startByte: number;
  tally: Tally;
  /** Whether the tally already knows of any damage, so that ffmpeg's complaints add nothing. */
  framingChecked: boolean;
  sampleRate?: number;
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** Pads a sound track that starts after its picture, so that times are the player's. Later gaps are left. */
const START_AT_ZERO = "aresample=first_pts=0:min_hard_comp=1e9";

/** Decodes the first sound track of a file through ffmpeg, as 16-bit samples. */
export async function* decodeWithFfmpeg(
  path: string,
  options: FfmpegDecoderOptions,
): AsyncGenerator<PcmChunk> {
  const { format, tally, onProgress, signal } = options;
  const input = new InputReport();
  const onLog = (line: FfmpegLogLine) => input.read(line);
  const reader = new ByteReader(
    runFfmpeg([...soundTrack(path, options), ...asWav(options)], { onLog, signal }),
  );
  try {
    for await (const chunk of decodeWav(reader, { tally: new Tally() })) {
      if (!format && input.guessed) throw notAudio();
      checkLayout({ sampleRate: input.sampleRate ?? chunk.sampleRate, channels: chunk.channels });
      if (input.seconds && !input.secondsAreEstimated) checkLength(input.seconds);
      yield chunk;
      if (input.seconds) onProgress?.(Math.min(1, tally.seconds / input.seconds));
    }
  } catch (error) {
    if (!(error instanceof FfmpegFailure)) throw error;
    if (tally.seconds > 0) tally.cutShort = true;
    else if (input.opened && !input.guessed && input.soundTracks === 0)
      throw new StoryseamError("the file has no sound track");
    else if (!format) throw notAudio();
    else throw new StoryseamError(`the file cannot be read as ${format.name}; ${error.message}`);
  } finally {
    await reader.close();
  }
  if (options.framingChecked) return;
  if (input.lostAudio) tally.noteDamage(await secondsBeforeLoss(path, options));
  input.declareLength(tally);
}

/**
 * Decodes a damaged file again with a log line for each frame. The first pass cannot tell where the damage
 * is, since its complaints overtake the seconds of samples that are waiting in the pipe.
 */
async function secondsBeforeLoss(path: string, options: FfmpegDecoderOptions): Promise<number> {
  const input = new InputReport();
  let seconds = 0;
  const onLog = (line: FfmpegLogLine) => {
    input.read(line);
    const frame = /^n:.* rate:(\d+) nb_samples:(\d+)/.exec(line.text);
    if (frame && !input.lostAudio) seconds += Number(frame[2]) / Number(frame[1]);
  };
  const args = [
    ...soundTrack(path, options),
    "-af",
    "ashowinfo",
    "-flush_packets",
    "0",
    "-f",
    "u8",
    "pipe:1",
  ];
  try {
    for await (const _ of runFfmpeg(args, { onLog, signal: options.signal })) if (input.lostAudio) break;
  } catch (error) {
    if (!(error instanceof FfmpegFailure)) throw error;
  }
  return seconds;
}

function soundTrack(path: string, { format, startByte }: FfmpegDecoderOptions): string[] {
  return [
    // ffmpeg finds an MP3's gapless information only if no junk comes before it.
    format?.decoder === "mp3" ? ["-f", "mp3", "-skip_initial_bytes", String(startByte)] : [],
    ffmpegInput(path),
    ["-map", "0:a:0", "-map_metadata", "-1", "-map_chapters", "-1"],
  ].flat();
}

function asWav({ format, sampleRate }: FfmpegDecoderOptions): string[] {
  return [
    format?.decoder ? [] : ["-af", START_AT_ZERO],
    sampleRate ? ["-ar", String(sampleRate)] : [],
    // Flushing each packet would cost a system call on both sides for every 26 ms of an MP3.
    ["-c:a", "pcm_s16le", "-flush_packets", "0", "-f", "wav", "pipe:1"],
  ].flat();
}
