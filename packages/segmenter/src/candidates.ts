import type { TimeSpan } from "@storyseam/core";
import { Mark } from "@storyseam/text";
import { firstAtLeast } from "./sorted.ts";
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
const LONGEST_RUN_WORDS = 70;
const CUT_WORDS = 10;
/** Untimed text is cut inside a line only if the line is longer than this. */
const LONGEST_WHOLE_LINE_WORDS = 100;

/** Sentence starts, the starts of cues or lines, and the tokens that follow pauses. */
export function findCandidates(wording: Wording, pauses: readonly TimeSpan[]): Candidates {
  const { times, punctuated } = wording;
  const isCandidate = markStarts(wording);
  const gaps = times ? gapsBefore(times) : new Float32Array();
  const pauseBefore = times ? attachPauses(wording, times, gaps, pauses) : undefined;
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
      const onset = pause < 0 ? times.starts[token] : pauses[pause].end;
      const isTimedWord =
        times.guessed[token] + times.guessed[token + 1] === 0 && gaps[token] > TIMED_WORD.leastGap;
      const time =
        isTimedWord && Math.abs(onset - times.starts[token]) > TIMED_WORD.mostSnap
          ? times.starts[token]
          : onset;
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

function markStarts({ tokens, times, punctuated, tokensPerWord, speakers }: Wording): Uint8Array {
  const { marks, textStarts } = tokens;
  const isCandidate = new Uint8Array(marks.length + 1);
  const ends = textStarts.subarray(1);
  const endsSentence = (end: number) => marks[end - 1] >= Mark.stop;
  // Subtitles and hard-wrapped text break where the width runs out, which says nothing.
  const wrapped = punctuated && ends.filter(endsSentence).length < 0.6 * ends.length;
  for (const [text, end] of ends.entries()) {
    if (!wrapped || endsSentence(end) || speakers?.[text] !== speakers?.[text + 1]) isCandidate[end] = 1;
    if (!times && !wrapped && end - textStarts[text] <= LONGEST_WHOLE_LINE_WORDS * tokensPerWord) continue;
    for (let token = textStarts[text] + 1; token < end; token++)
      if (endsSentence(token)) isCandidate[token] = 1;
  }
  return isCandidate.subarray(0, marks.length);
}

function cutLongRuns({ tokens, tokensPerWord, times, punctuated }: Wording, isCandidate: Uint8Array): void {
  const longest =
    (times && !punctuated ? LONGEST_RUN_WORDS / 3 : times ? LONGEST_RUN_WORDS : LONGEST_WHOLE_LINE_WORDS) *
    tokensPerWord;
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

/** The pause before each token, or -1. The longest pauses choose first, each the likeliest token within reach. */
function attachPauses(
  { tokens }: Wording,
  times: TokenTimes,
  gaps: Float32Array,
  pauses: readonly TimeSpan[],
): Int32Array {
  const pauseBefore = new Int32Array(times.starts.length).fill(-1);
  const latestStarts = times.starts.slice();
  for (let token = 1; token < latestStarts.length; token++) {
    latestStarts[token] = Math.max(latestStarts[token], latestStarts[token - 1]);
  }
  const lengthOf = (pause: number) => pauses[pause].end - pauses[pause].start;
  for (const pause of [...pauses.keys()].sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const { start, end } = pauses[pause];
    let best = -1;
    let bestScore = 0;
    const last = firstAtLeast(latestStarts, end + 3);
    for (let token = Math.max(1, firstAtLeast(latestStarts, start - 3)); token < last; token++) {
      if (pauseBefore[token] >= 0) continue;
      // Recognisers stretch a word over a pause, so a start anywhere inside it is nearly as good as its end.
      const time = times.starts[token];
      const distance = Math.max(start - time, time - end, 0) + 0.15 * Math.min(Math.abs(time - end), 1);
      const reach = Math.min(0.6 + 0.3 * times.guessed[token], 3);
      if (distance >= reach) continue;
      const punctuation = Math.min(tokens.marks[token - 1], Mark.stop);
      const score = (1 - distance / reach) * (1 + punctuation + 3 * Math.min(Math.max(gaps[token], 0), 1));
      if (score > bestScore) [best, bestScore] = [token, score];
    }
    if (best >= 0) pauseBefore[best] = pause;
  }
  return pauseBefore;
}
