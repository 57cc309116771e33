import type { Story, TextLine, Transcript } from "@storyseam/core";
import { splitTranscript, toMillisecond } from "@storyseam/formats";
import { type Analysis, storiesAt } from "@storyseam/segmenter";
import { placeOf } from "../edits/edits.ts";
import type { Passage } from "./views.ts";

/** The transcript, cut wherever a story might begin. */
export function passagesOf(transcript: Transcript, analysis: Analysis, candidates: number[]): Passage[] {
  if (!analysis.text) return [];
  const finest = storiesAt(analysis, candidates);
  const lengths = lineLengthsOf(transcript);
  const placeIn = ({ start }: Story, item: TextLine | { start: number }) =>
    "start" in item ? toMillisecond((start ?? 0) + item.start) : (start ?? item.line);
  return splitTranscript(transcript, finest).flatMap((part, at) =>
    (part.kind === "timed" ? part.cues : part.lines).map((item, index) => ({
      place: index === 0 ? placeOf(finest.stories[at], lengths) : placeIn(finest.stories[at], item),
      text: item.text,
      speaker: item.speaker,
    })),
  );
}

export function lineLengthsOf(transcript: Transcript | undefined): Map<number, number> {
  const lines = transcript?.kind === "untimed" ? transcript.lines : [];
  return new Map(lines.map(({ line, text }) => [line, text.length]));
}
