import { type Cue, StoryseamError, type TimedTranscript, type Word } from "@storyseam/core";
import { toMillisecond } from "../syntax/clock.ts";
import { endsSentence, hasLetter, joinWords, oneLine, speakingSeconds } from "../syntax/prose.ts";
import { primaryLanguage } from "./language.ts";

/** Longer than the closure of a stop consonant, shorter than a breath. */
const CUE_PAUSE_SECONDS = 0.3;
const LONGEST_CUE_SECONDS = 30;
/** About thirty years: a later time is a date or a fault. */
const LATEST_SECONDS = 1e9;

/** Cues as a file gives them, brought to what `TimedTranscript` promises. */
export function timedTranscript(found: Cue[], statedLanguage?: unknown): TimedTranscript {
  const cues: Cue[] = [];
  for (const { start, end, text, speaker, words } of found) {
    if (!hasLetter(text)) continue;
    if (!(Math.abs(start) < LATEST_SECONDS && Math.abs(end) < LATEST_SECONDS)) {
      throw new StoryseamError(`a cue has impossible times, ${start} to ${end} s`);
    }
    const cue: Cue = { start: Math.max(0, start), end: Math.max(0, start, end), text: oneLine(text) };
    if (speaker) cue.speaker = oneLine(speaker);
    if (words?.length) cue.words = words;
    cues.push(cue);
  }
  cues.sort((a, b) => a.start - b.start);
  const language = primaryLanguage(statedLanguage);
  return { kind: "timed", ...(language && { language }), cues };
}

/** One cue that holds all the words, of which there is at least one. */
export function cueOfWords(words: Word[], speaker?: string): Cue {
  const end = words.reduce((latest, word) => Math.max(latest, word.end), 0);
  return { start: words[0].start, end, text: joinWords(words), speaker, words };
}

/** One speaker's words, cut at sentence ends and pauses. */
export function cuesOfWords(words: Word[], speaker?: string): Cue[] {
  return runsOf(
    words,
    (word, previous, first) =>
      word.start - previous.end >= CUE_PAUSE_SECONDS ||
      word.end - first.start > LONGEST_CUE_SECONDS ||
      endsSentence(previous.text),
  ).map((run) => cueOfWords(run, speaker));
}

/** The items in runs, with a new run wherever `cutsBefore` says. */
export function runsOf<Item>(
  items: Item[],
  cutsBefore: (item: Item, previous: Item, firstOfRun: Item) => boolean,
): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !cutsBefore(item, run[run.length - 1], run[0])) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Cues from texts that have only starts: each lasts until a later one begins, and the last as long as it takes to say. */
export function withEnds(marks: Omit<Cue, "end">[]): Cue[] {
  const sorted = marks.toSorted((a, b) => a.start - b.start);
  const together = runsOf(sorted, (mark, previous) => mark.start > previous.start);
  return together.flatMap((run, index) =>
    run.map((mark) => ({
      ...mark,
      end: together[index + 1]?.[0].start ?? toMillisecond(mark.start + speakingSeconds(mark.text)),
    })),
  );
}
