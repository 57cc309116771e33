import { type LabelledRecording, type Segmentation, StoryseamError } from "@storyseam/core";
import { type Extent, type Scores, scoreRecording } from "@storyseam/evaluation";
import { detectLanguage, tokenize } from "@storyseam/text";

/** Scores a recording's stories against its reference. The tolerance is in the reference's unit. */
export function scoreSegmentation(
  recording: LabelledRecording,
  segmentation: Segmentation,
  { tolerance }: { tolerance: number },
): Scores {
  const { reference } = recording;
  const found = segmentation.stories
    .slice(1)
    .map((story) => (reference.unit === "line" ? story.line : story.start));
  if (!found.every((place) => typeof place === "number")) {
    throw new StoryseamError(`the reference counts ${reference.unit}s, but the stories do not`);
  }
  return scoreRecording(reference, found, { tolerance, extent: extentOf(recording, segmentation) });
}

function extentOf({ transcript, reference }: LabelledRecording, { duration }: Segmentation): Extent {
  if (duration !== null && reference.unit === "second") return { seconds: duration };
  if (transcript?.kind !== "untimed")
    throw new StoryseamError("scoring by line needs the untimed text itself");
  const { lines } = transcript;
  const tokens = tokenize(lines.map(({ text }) => text));
  const lineLengths = new Array<number>((lines.at(-1)?.line ?? -1) + 1).fill(0);
  for (const [index, { line }] of lines.entries())
    lineLengths[line] += tokens.textStarts[index + 1] - tokens.textStarts[index];
  return { lineLengths, language: reference.language ?? detectLanguage(tokens) ?? "und" };
}
