import {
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
  /** The path of a model file. The default is the bundled model. */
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
  // The stories go by realigned times, and realigning always leaves a note.
  const { audio, transcript: given } = recording;
  const mayHaveMoved = audio && given?.kind === "timed" && analysis.notes.length > 0;
  const transcript = mayHaveMoved ? (await synchronise(given, audio)).transcript : given;
  return { segmentation: withWarnings(segmentation, warnings), transcript };
}
