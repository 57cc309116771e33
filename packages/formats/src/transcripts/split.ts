import type { Cue, Segmentation, Story, TextLine, TimeSpan, Transcript, Word } from "@storyseam/core";
import { StoryseamError } from "@storyseam/core";
import { toMillisecond } from "../syntax/clock.ts";
import { hasLetter, joinWords } from "../syntax/prose.ts";
import { runsOf } from "./cues.ts";

const SENTENCE_START = /(?<=[.!?]["'”’)]? )|(?<=[。！？]["”’」』）]?)(?![。！？"”’」』） ])/;

/**
 * One transcript for each story, with times counted from that story's start. A cue that a boundary falls in
 * is cut between its words, or between its sentences where words have no times.
 */
export function splitTranscript(transcript: Transcript, { stories, duration }: Segmentation): Transcript[] {
  const { language } = transcript;
  const stated = language ? { language } : {};
  // Stories of untimed text that was aligned to audio have both times and lines.
  const fits =
    transcript.kind === "timed" ? duration !== null : stories.every(({ line }) => line !== undefined);
  if (!fits) {
    throw new StoryseamError("the stories and the transcript must both have times, or neither");
  }
  return transcript.kind === "timed"
    ? splitCues(transcript.cues, stories).map((cues) => ({ kind: "timed", ...stated, cues }))
    : splitLines(transcript.lines, stories).map((lines) => ({ kind: "untimed", ...stated, lines }));
}

function splitCues(cues: Cue[], stories: Story[]): Cue[][] {
  const starts = stories.map(({ start }) => start ?? 0);
  const parts: Cue[][] = stories.map(() => []);
  const storyAt = (seconds: number, from: number) => {
    let story = from;
    while (starts[story + 1] <= seconds) story++;
    return story;
  };
  let first = 0;
  for (const cue of cues) {
    first = storyAt(cue.start, first);
    const storyOf = ({ start, end }: TimeSpan) => storyAt((start + end) / 2, first);
    const pieces = starts[first + 1] < cue.end ? (cue.words ?? sentencesOf(cue)) : [cue];
    const runs = runsOf(pieces, (piece, previous) => storyOf(piece) !== storyOf(previous));
    for (const run of runs) {
      const story = storyOf(run[0]);
      const span = { start: run[0].start, end: run[run.length - 1].end };
      const part =
        runs.length === 1 ? cue : { ...cue, ...span, text: joinWords(run), words: cue.words && run };
      const words = part.words?.map((word) => within(word, stories[story]));
      parts[story].push({ ...within(part, stories[story]), words });
    }
  }
  return parts.map((part) => part.filter(({ text }) => hasLetter(text)).sort((a, b) => a.start - b.start));
}

/** Sentences, timed as if the cue were spoken at an even pace. */
function sentencesOf({ start, end, text }: Cue): Word[] {
  const timeAt = (offset: number) => start + ((end - start) * offset) / text.length;
  let offset = 0;
  return text.split(SENTENCE_START).map((sentence) => {
    offset += sentence.length;
    return { start: timeAt(offset - sentence.length), end: timeAt(offset), text: sentence.trim() };
  });
}

function within<Span extends TimeSpan>(span: Span, { start, end }: Story): Span {
  const relative = (seconds: number) =>
    toMillisecond(Math.max(0, Math.min(seconds, end ?? seconds) - (start ?? 0)));
  return { ...span, start: relative(span.start), end: relative(span.end) };
}

function splitLines(lines: TextLine[], stories: Story[]): TextLine[][] {
  const parts: TextLine[][] = stories.map(() => []);
  let story = 0;
  for (const line of lines) {
    let from = 0;
    const takeUntil = (column: number) => {
      const text = line.text.slice(from, column).trim();
      if (hasLetter(text)) parts[story].push({ ...line, text });
      from = column;
    };
    for (; story + 1 < stories.length; story++) {
      const { line: nextLine = 0, column = 0 } = stories[story + 1];
      if (nextLine > line.line) break;
      takeUntil(nextLine === line.line ? column : 0);
    }
    takeUntil(line.text.length);
  }
  return parts;
}
