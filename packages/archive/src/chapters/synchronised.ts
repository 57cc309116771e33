import type { Recording } from "@storyseam/core";
import { synchronise } from "@storyseam/segmenter";
import { concerning } from "../files/file-error.ts";
import { type OpenRecording, type RecordingOptions, readRecording } from "../recordings/read.ts";

/** Reads a recording, and gives its transcript the audio's times, which marks go by. */
export async function readSynchronised(
  opened: OpenRecording,
  options: RecordingOptions,
): Promise<{ recording: Recording; warnings: string[] }> {
  const { recording, warnings } = await readRecording(opened, options);
  const { audio } = recording;
  const { text } = opened;
  if (!audio || !text) return { recording, warnings };
  const { transcript, notes } = await concerning(text.path, () => synchronise(text.transcript, audio));
  for (const note of notes) options.onNote?.(`${text.path}: ${note}`);
  return { recording: { audio, transcript }, warnings };
}
