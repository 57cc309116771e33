import { type Recording, StoryseamError } from "@storyseam/core";
import { toMillisecond } from "@storyseam/formats";
import { snapToSpeech } from "@storyseam/segmenter";
import { savedEditsOf } from "../edits/saved.ts";
import { concerning } from "../files/file-error.ts";
import { openRecording, type RecordingOptions } from "../recordings/read.ts";
import { produceResult, type Result, type ResultOptions, withWarnings } from "../results.ts";
import { readMarks, storiesOfMarks } from "./marks.ts";
import { readSynchronised } from "./synchronised.ts";

/** Options of {@link snapStories}. */
export interface SnapOptions extends Omit<RecordingOptions, "tracker">, ResultOptions {
  /** A result, a reference, a chapter file or show notes. The default is the saved edits, or the chapters inside. */
  stories?: string;
}

/** Moves existing marks to where speech begins, in audio or a timed transcript. Their titles stay. */
export async function snapStories(path: string, options: SnapOptions = {}): Promise<Result> {
  const { onNote } = options;
  const storiesPath = options.stories ?? (await savedEditsOf(path, options)) ?? path;
  const marks = await readMarks(storiesPath, options);
  const opened = await openRecording(path, options);
  const snap = async () => {
    const { recording, warnings } = await readSynchronised(opened, options);
    const seconds = await concerning(opened.path, () => toMillisecond(secondsOf(recording)));
    const { stories, ...given } = await storiesOfMarks(marks, seconds);
    const times = stories.slice(1).map(({ start }) => start ?? 0);
    const onsets = await concerning(opened.path, () => snapToSpeech(recording, times));
    const moved = [0, ...onsets.map(toMillisecond)]
      .map((start, at) => ({ ...stories[at], start }))
      .filter(({ start }, at, all) => start !== all[at - 1]?.start);
    const mergedCount = stories.length - moved.length;
    if (mergedCount > 0)
      onNote?.(
        `${marks.path}: dropped ${mergedCount} of the marks, for sharing an onset with the one before`,
      );
    const segmentation = {
      ...given,
      stories: moved.map((story, at) => ({ ...story, end: moved[at + 1]?.start ?? seconds })),
    };
    return { segmentation: withWarnings(segmentation, warnings), transcript: recording.transcript };
  };
  return produceResult({ ...opened, inputs: [...opened.inputs, storiesPath] }, snap, options);
}

function secondsOf({ audio, transcript }: Recording): number {
  if (audio) return audio.seconds;
  if (transcript?.kind !== "timed")
    throw new StoryseamError("times are needed to snap to, and this text has none");
  return transcript.cues.reduce((latest, { end }) => Math.max(latest, end), 0);
}
