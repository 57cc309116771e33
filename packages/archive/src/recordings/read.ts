import type { Recording, Transcript } from "@storyseam/core";
import type { ReadOptions } from "@storyseam/formats";
import { type CacheOptions, measureOrRecall } from "../cache/frames.ts";
import { FileError } from "../files/file-error.ts";
import { type Input, openInput } from "../files/input.ts";
import { stemOf } from "../files/names.ts";
import type { TranscriptionOptions } from "../transcription/server.ts";
import { type RecordingFiles, recordingOfAudio } from "./pairing.ts";
import { isAudio } from "./roles.ts";
import {
  type FoundTranscript,
  finestTranscript,
  readTranscriptFile,
  readTranscriptInput,
} from "./transcripts.ts";

/** How a recording is read. */
export interface RecordingOptions extends ReadOptions, CacheOptions, TranscriptionOptions {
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
    const text = await readTranscriptFile(transcript, options);
    return { ...opened, inputs: [path, transcript], audio: input, text };
  }
  if (transcript === false) return { ...opened, audio: input };
  if (typeof input.source !== "string") {
    if (options.transcribe === undefined) return { ...opened, audio: input };
    throw new FileError(
      input.name,
      "a transcript is saved beside its audio, so only a file can be transcribed",
    );
  }
  const files = await recordingOfAudio(path, options);
  const paired = await openPaired(files, { ...options, transcribe: undefined });
  const whole = await withTranscription(paired, options);
  if (whole.text && whole === paired) {
    onNote?.(`using the transcript ${whole.text.path} (--no-transcript turns this off)`);
  }
  return whole;
}

/** Opens a recording that was found in a folder. */
export async function openPaired(
  files: Omit<RecordingFiles, "references">,
  options: RecordingOptions,
): Promise<OpenRecording> {
  const { name, audio, transcripts } = files;
  const text = await finestTranscript(options.transcript === false ? [] : transcripts, options).catch(
    (cause) => {
      if (audio && cause instanceof FileError)
        cause.message += " (move it away, or segment with --no-transcript)";
      throw cause;
    },
  );
  const opened = {
    name,
    path: audio ?? text?.path ?? name,
    inputs: audio ? [audio, ...transcripts] : transcripts,
    audio: audio ? { name: audio, source: audio } : undefined,
    text,
  };
  return withTranscription(opened, options);
}

/** Where a server is named, audio without a timed transcript gets one. */
async function withTranscription(opened: OpenRecording, options: RecordingOptions): Promise<OpenRecording> {
  const { name, audio, inputs } = opened;
  const isWanted = options.transcribe !== undefined && options.transcript !== false;
  if (!isWanted || !audio || opened.text?.transcript.kind === "timed") return opened;
  const text = await (await import("../transcription/beside.ts")).transcriptBeside(name, audio.name, options);
  return { ...opened, inputs: [...new Set([...inputs, text.path])], text };
}

/** Measures the audio, if there is any. The warnings are the decoder's. */
export async function readRecording(
  { audio, text }: OpenRecording,
  options: CacheOptions,
): Promise<{ recording: Recording; warnings: string[] }> {
  const { frames, warnings = [] } = audio ? await measureOrRecall(audio, options) : {};
  const transcript =
    frames && text && warnings.length > 0 ? asFarAs(text.transcript, frames.seconds) : text?.transcript;
  return { recording: { audio: frames, transcript }, warnings };
}

/** Damaged audio ends early, and its transcript is not to be taken for another recording's. */
function asFarAs(transcript: Transcript, seconds: number): Transcript {
  if (transcript.kind !== "timed") return transcript;
  return { ...transcript, cues: transcript.cues.filter(({ start }) => start < seconds) };
}
