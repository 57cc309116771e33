import { sigmoid } from "@storyseam/classifiers";
import { sum } from "./sorted.ts";
import type { Wording } from "./wording.ts";

const WORDS_PER_SECOND = 2.7;

/** How long the text takes to say. */
export function spokenSeconds({ tokens, tokensPerWord, times }: Wording): number {
  const timed = times && times.ends[times.ends.length - 1] - times.starts[0];
  return timed || tokens.ids.length / tokensPerWord / WORDS_PER_SECOND;
}

/**
 * How many boundaries to expect of a recording of unknown kind. People give a longer recording both more
 * stories and longer ones: across the corpora, about 150 s each in 20 minutes and 290 s in an hour.
 */
export function usualBoundaryCount(seconds: number): number {
  const storySeconds = Math.max(40, 150 * (seconds / 1200) ** 0.6);
  return Math.max(seconds / storySeconds - 1, 0.1);
}

export function expectedCount(logOdds: Float64Array): number {
  return sum(logOdds.map(sigmoid));
}

/** The share of expected boundaries that would be right if drawn by these odds: near 1 where they are clear-cut. */
export function decisiveness(logOdds: Float64Array): number {
  const chances = logOdds.map(sigmoid);
  return sum(chances.map((chance) => chance * chance)) / (sum(chances) + 0.3);
}

/** The log-odds, all moved by the one amount that makes `count` boundaries expected. */
export function withExpectedCount(logOdds: Float64Array, count: number): Float64Array {
  const wanted = Math.min(count, 0.9 * logOdds.length);
  let shift = 0;
  for (let round = 0; round < 30 && logOdds.length > 0; round++) {
    let total = 0;
    let slope = 0;
    for (let row = 0; row < logOdds.length; row++) {
      const chance = sigmoid(logOdds[row] + shift);
      total += chance;
      slope += chance * (1 - chance);
    }
    const step = (Math.log(wanted / total) * total) / slope;
    shift += Math.max(-3, Math.min(3, step || 0));
    if (Math.abs(step) < 1e-3) break;
  }
  return logOdds.map((value) => value + shift);
}
