import type { Cue, Story, TextLine, Transcript } from "@storyseam/core";
import { splitTranscript, toMillisecond } from "@storyseam/formats";
import { type Analysis, storiesAt } from "@storyseam/segmenter";
import { placeOf } from "../edits/edits.ts";
import type { Passage } from "./views.ts";

/** The transcript, cut wherever a story might begin. */
export function passagesOf(transcript: Transcript, analysis: Analysis, candidates: number[]): Passage[] {
  if (!analysis.text) return [];
  const finest = storiesAt(analysis, candidates);
  const lengths = lineLengthsOf(transcript);
  // Subtitles break where the width runs out, so one speaker's cues between two candidates are one passage.
  const space = /^(zh|ja)$/.test(analysis.language) ? "" : " ";
  return splitTranscript(transcript, finest).flatMap((part, at) => {
    const story = finest.stories[at];
    const passages: Passage[] = [];
    for (const item of part.kind === "timed" ? part.cues : part.lines) {
      const { text, speaker } = item;
      const last = passages.at(-1);
      if (!last) passages.push({ place: placeOf(story, lengths), text, speaker });
      else if (last.speaker === speaker) last.text += space + text;
      else passages.push({ place: placeIn(story, item), text, speaker });
    }
    return passages;
  });
}

function placeIn({ start }: Story, item: Cue | TextLine): number {
  return "start" in item ? toMillisecond((start ?? 0) + item.start) : (start ?? item.line);
}

export function lineLengthsOf(transcript: Transcript | undefined): Map<number, number> {
  const lines = transcript?.kind === "untimed" ? transcript.lines : [];
  return new Map(lines.map(({ line, text }) => [line, text.length]));
}
