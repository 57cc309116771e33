import type { Recording } from "@storyseam/core";
import type { ReadOptions } from "@storyseam/formats";
import { measureThroughCache } from "../cache/frames.ts";
import { FileError } from "../files/file-error.ts";
import { type Input, openInput } from "../files/input.ts";
import { stemOf } from "../files/names.ts";
import { type AudioOptions, measureAudio } from "./audio.ts";
import { type RecordingFiles, recordingOfAudio } from "./pairing.ts";
import { isAudio } from "./roles.ts";
import { type FoundTranscript, finestTranscript, readTranscriptInput } from "./transcripts.ts";

/** How a recording's audio is measured, or recalled. */
export interface CacheOptions extends AudioOptions {
  /** False to decode afresh, and keep nothing for later runs. */
  cache?: boolean;
}

/** How a recording is read. */
export interface RecordingOptions extends ReadOptions, CacheOptions {
  /** The path of the audio's transcript, or false for none. The default is the one beside it with the same stem. */
  transcript?: string | false;
}

/** A recording whose transcript has been read, but not yet its audio, which is the costly part. */
export interface OpenRecording {
  /** What its results are named after. */
  name: string;
  /** What messages call it: its audio, or else its transcript. */
  path: string;
  /** Every file that belongs to it, none of which an output may replace. */
  inputs: string[];
  audio?: Pick<Input, "name" | "source">;
  text?: FoundTranscript;
}

/** Opens the recording that a file stands for: audio with its transcript, or a transcript alone. */
export async function openRecording(path: string, options: RecordingOptions): Promise<OpenRecording> {
  const { transcript, onNote } = options;
  const input = await openInput(path);
  const opened = { name: stemOf(input.name), path: input.name, inputs: [path] };
  if (!(await isAudio(input))) {
    const text = await readTranscriptInput(input, options);
    if (transcript === undefined) return { ...opened, text };
    throw new FileError(
      input.name,
      `this is a transcript, and --${transcript ? "" : "no-"}transcript is for audio`,
    );
  }
  if (transcript) {
    const text = await readTranscriptInput(await openInput(transcript), options);
    return { ...opened, inputs: [path, transcript], audio: input, text };
  }
  if (transcript === false || typeof input.source !== "string") return { ...opened, audio: input };
  const paired = await openPaired(await recordingOfAudio(path, options), options).catch((cause) => {
    if (cause instanceof FileError) cause.message += " (--no-transcript uses the audio alone)";
    throw cause;
  });
  if (paired.text) onNote?.(`using the transcript ${paired.text.path} (--no-transcript turns this off)`);
  return paired;
}

/** Opens a recording that was found in a folder. */
export async function openPaired(files: RecordingFiles, options: RecordingOptions): Promise<OpenRecording> {
  const { name, audio, transcripts } = files;
  const text = options.transcript === false ? undefined : await finestTranscript(transcripts, options);
  return {
    name,
    path: audio ?? text?.path ?? name,
    inputs: audio ? [audio, ...transcripts] : transcripts,
    audio: audio ? { name: audio, source: audio } : undefined,
    text,
  };
}

/** Measures the audio, if there is any. The warnings are the decoder's. */
export async function readRecording(
  { audio, text }: OpenRecording,
  options: CacheOptions,
): Promise<{ recording: Recording; warnings: string[] }> {
  const { frames, warnings = [] } = audio ? await measure(audio, options) : {};
  return { recording: { audio: frames, transcript: text?.transcript }, warnings };
}

/** A stream is never cached, since its content is known only once it has been decoded. */
function measure({ name, source }: Pick<Input, "name" | "source">, options: CacheOptions) {
  return typeof source === "string" && options.cache !== false
    ? measureThroughCache({ name, source }, options)
    : measureAudio({ name, source }, options);
}
