import {
  type DetectionScores,
  type Interval,
  type MatchCounts,
  poolScores,
  type Scores,
  scoreIntervals,
  scoreRecording,
} from "@storyseam/evaluation";
import { accepted, type Example } from "@storyseam/segmenter/papers";

/** An example whose recording's length is known. */
export interface TimedExample extends Example {
  seconds: number;
}

/** How well boundaries were found at their true rate, pooled over the scored recordings. */
export interface Detection extends DetectionScores, MatchCounts {
  /** NIST's cost, over windows of 15 s. */
  cseg: number;
  /** 95% bootstrap intervals, over recordings. */
  intervals: Record<keyof DetectionScores, Interval>;
}

/** Scores the candidates whose chance is over a half. A boundary that is no candidate is missed. */
export function scoreChances(example: TimedExample, chances: Float64Array, tolerance: number): Scores {
  const found = accepted(chances).map((row) => example.places[row]);
  return scoreRecording(example.reference, found, { tolerance, extent: { seconds: example.seconds } });
}

export function summarise(scores: readonly Scores[], seed: number): Detection {
  const { recall, precision, f1, cseg, matchedCount, referenceCount, foundCount } = poolScores(scores);
  const { pk: _, windowDiff: __, ...intervals } = scoreIntervals(scores, { seed });
  return { recall, precision, f1, cseg, matchedCount, referenceCount, foundCount, intervals };
}

/** The mean of the values that are not missing; null if all are. */
export function meanOf(values: readonly number[]): number | null {
  const known = values.filter((value) => !Number.isNaN(value));
  return known.length > 0 ? known.reduce((sum, value) => sum + value) / known.length : null;
}
