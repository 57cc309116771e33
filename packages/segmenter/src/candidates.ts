import type { TimeSpan } from "@storyseam/core";
import { Mark } from "@storyseam/text";
import { attachPauses } from "./synchronising/attach.ts";
import { gapsBefore, type TokenTimes } from "./token-times.ts";
import type { Wording } from "./wording.ts";

/** The places in a transcript where a story might begin. Each array ascends, and has an entry a candidate. */
export interface Candidates {
  /** The story's first token. */
  tokens: Int32Array;
  /** When its speech begins. Absent for untimed text. */
  times?: Float64Array;
  /** The pause before it, as an index into the pauses given, or -1. */
  pauses: Int32Array;
}

/** A pause this long makes a candidate: in punctuated text only a long one says more than the punctuation. */
const LEAST_PAUSE_SECONDS = { punctuated: { written: 0.7, heard: 2 }, bare: { written: 0.25, heard: 0.25 } };
/** A timed word that follows a gap is trusted over an onset that is further from it, which may be a note of music. */
const TIMED_WORD = { leastGap: 0.3, mostSnap: 0.7 };
/** Longer runs without a candidate are cut up, so that nothing depends on punctuation. */
const LONGEST_RUN_WORDS = { punctuated: 70, bare: 70 / 3, untimed: 100 };
const CUT_WORDS = 10;

/** Sentence starts, the starts of cues or lines, and the tokens that follow pauses. */
export function findCandidates(wording: Wording, pauses: readonly TimeSpan[]): Candidates {
  const { times, punctuated } = wording;
  const isCandidate = markStarts(wording);
  const gaps = times ? gapsBefore(times) : new Float32Array();
  const pauseBefore = times ? attachPauses(wording.tokens.marks, times, gaps, pauses) : undefined;
  if (pauseBefore) {
    const least = LEAST_PAUSE_SECONDS[punctuated ? "punctuated" : "bare"];
    for (let token = 0; token < gaps.length; token++) {
      const pause = pauseBefore[token] < 0 ? undefined : pauses[pauseBefore[token]];
      if (gaps[token] >= least.written || (pause && pause.end - pause.start >= least.heard))
        isCandidate[token] = 1;
    }
  }
  cutLongRuns(wording, isCandidate);

  const found = { tokens: [] as number[], times: [] as number[], pauses: [] as number[] };
  let latest = times?.starts[0] ?? 0;
  for (let token = 1; token < isCandidate.length; token++) {
    if (!isCandidate[token]) continue;
    const pause = pauseBefore?.[token] ?? -1;
    if (times) {
      const time = onsetOf(token, times, gaps[token], pause < 0 ? undefined : pauses[pause]);
      // Where speakers overlap, the text goes back in time; a story cannot.
      if (time < latest + 0.01) continue;
      latest = time;
      found.times.push(time);
    }
    found.tokens.push(token);
    found.pauses.push(pause);
  }
  return {
    tokens: Int32Array.from(found.tokens),
    times: times && Float64Array.from(found.times),
    pauses: Int32Array.from(found.pauses),
  };
}

/** When a token's speech begins, given the gap that the transcript shows before it and the pause that was heard. */
function onsetOf(
  token: number,
  { starts, guessed }: TokenTimes,
  gap: number,
  pause: TimeSpan | undefined,
): number {
  if (!pause) return starts[token];
  const isTimedWord = guessed[token] + guessed[token + 1] === 0 && gap > TIMED_WORD.leastGap;
  return isTimedWord && Math.abs(pause.end - starts[token]) > TIMED_WORD.mostSnap ? starts[token] : pause.end;
}

function markStarts({ tokens, times, punctuated, tokensPerWord, speakers }: Wording): Uint8Array {
  const { marks, textStarts } = tokens;
  const isCandidate = new Uint8Array(marks.length + 1);
  const ends = textStarts.subarray(1);
  const endsSentence = (end: number) => marks[end - 1] >= Mark.stop;
  // Subtitles and hard-wrapped text break where the width runs out, which says nothing.
  const wrapped = punctuated && ends.filter(endsSentence).length < 0.6 * ends.length;
  for (const [text, end] of ends.entries()) {
    if (!wrapped || endsSentence(end) || speakers?.[text] !== speakers?.[text + 1]) isCandidate[end] = 1;
    if (!times && !wrapped && end - textStarts[text] <= LONGEST_RUN_WORDS.untimed * tokensPerWord) continue;
    for (let token = textStarts[text] + 1; token < end; token++)
      if (endsSentence(token)) isCandidate[token] = 1;
  }
  return isCandidate.subarray(0, marks.length);
}

function cutLongRuns({ tokens, tokensPerWord, times, punctuated }: Wording, isCandidate: Uint8Array): void {
  const kindIfTimed = punctuated ? "punctuated" : "bare";
  const longest = LONGEST_RUN_WORDS[times ? kindIfTimed : "untimed"] * tokensPerWord;
  const step = Math.round(CUT_WORDS * tokensPerWord);
  for (let start = 0, end = 1; end <= isCandidate.length; end++) {
    if (end < isCandidate.length && !isCandidate[end]) continue;
    for (let token = start + step; end - start > longest && token < end - step / 2; token += step) {
      const comma = tokens.marks.subarray(token - 1, token + step / 2).indexOf(Mark.comma);
      token += Math.max(comma, 0);
      if (token < end) isCandidate[token] = 1;
    }
    start = end;
  }
}
