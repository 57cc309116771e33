import type { Cue, TimedTranscript } from "@storyseam/core";
import { parseClock, toMillisecond } from "../syntax/clock.ts";
import { withoutMarkup } from "../syntax/cue-blocks.ts";
import { problemAt } from "../syntax/problem.ts";
import { timedTranscript, withEnds } from "./cues.ts";
import { inlineWords } from "./subtitles.ts";

/** LRC has no hours, so a third field is a fraction even after a colon. */
const STAMP = /\s*\[(\d{1,5}:\d{1,2})(?:[.:,](\d{1,3}))?\]/y;
const MAX_REPEATS = 50;

export function readLrc(text: string): TimedTranscript {
  // A positive offset makes the words come sooner.
  const offset = Number(/\[offset: ?([+-]?\d{1,9}) ?\]/i.exec(text)?.[1] ?? 0) / 1000;
  const marks = text.split("\n").flatMap((line, index) => {
    const starts: number[] = [];
    let textStart = 0;
    for (let stamp = STAMP.exec(line); stamp; stamp = STAMP.exec(line)) {
      starts.push(parseClock(`${stamp[1]}.${stamp[2] ?? 0}`));
      textStart = STAMP.lastIndex;
    }
    // A chorus has a few stamps. Without a limit, a small file could repeat a long line without end.
    if (starts.length > MAX_REPEATS)
      throw problemAt(index, `more than ${MAX_REPEATS} time stamps on one line`);
    return starts.map((start) => ({ start, text: line.slice(textStart) }));
  });
  const shifted = <Span extends Cue>(span: Span): Span => ({
    ...span,
    start: Math.max(0, toMillisecond(span.start - offset)),
    end: Math.max(0, toMillisecond(span.end - offset)),
  });
  const cues = withEnds(marks).map(({ start, end, text: marked }) => {
    const words = inlineWords(marked, start, end);
    // The word times of a repeated line belong to only one of its turns.
    const fit = words.every((word) => word.start >= start && word.start <= end);
    return shifted({ start, end, text: withoutMarkup(marked), words: fit ? words.map(shifted) : [] });
  });
  return timedTranscript(cues);
}
