import type { Recording, Transcript } from "@storyseam/core";
import {
  type Analysis,
  analyse,
  type Controls,
  chooseStories,
  type Genre,
  type Model,
  synchronise,
} from "@storyseam/segmenter";
import { concerning } from "./files/file-error.ts";
import { loadModel } from "./learning/models.ts";
import {
  type OpenRecording,
  openRecording,
  type RecordingOptions,
  readRecording,
} from "./recordings/read.ts";
import {
  type FoundStories,
  produceResult,
  type Result,
  type ResultOptions,
  withWarnings,
} from "./results.ts";

/** How stories are found. */
export interface SegmentOptions extends RecordingOptions, Controls {
  /** The path of a model file, or `bundled`, which is the default. */
  model?: string;
  /** The default is chosen from the recording. */
  genre?: Genre;
}

/** Finds the stories of an audio file or a transcript, or for `-` of standard input. */
export async function segmentFile(
  path: string,
  options: SegmentOptions & ResultOptions = {},
): Promise<Result> {
  const model = await loadModel(options.model);
  const opened = await openRecording(path, options);
  const inputs = opened.inputs.concat(options.model ?? []);
  return produceResult({ ...opened, inputs }, () => findStories(opened, model, options), options);
}

export async function findStories(
  opened: OpenRecording,
  model: Model | undefined,
  options: SegmentOptions,
): Promise<FoundStories> {
  const { recording, warnings } = await readRecording(opened, options);
  const { path, text } = opened;
  // What the analysis refuses or remarks on is how the transcript fits the audio.
  const subject = text?.path ?? path;
  const analysis = await concerning(subject, () => analyse(recording, { model, genre: options.genre }));
  for (const note of analysis.notes) options.onNote?.(`${subject}: ${note}`);
  const segmentation = await concerning(path, () => chooseStories(analysis, options));
  const transcript = await transcriptAsAnalysed(recording, analysis);
  return { segmentation: withWarnings(segmentation, warnings), transcript };
}

/** The transcript with the times that the stories go by. Realigning always leaves a note. */
export async function transcriptAsAnalysed(
  { audio, transcript }: Recording,
  { notes }: Analysis,
): Promise<Transcript | undefined> {
  const mayHaveMoved = audio && transcript?.kind === "timed" && notes.length > 0;
  return mayHaveMoved ? (await synchronise(transcript, audio)).transcript : transcript;
}
