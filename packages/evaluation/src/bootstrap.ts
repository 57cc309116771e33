import { seededRandom } from "@storyseam/core";
import { poolScores, type Scores } from "./recording-score.ts";

/** Options of the bootstrap. */
export interface BootstrapOptions {
  /** 0 by default. */
  seed?: number;
  /** How many samples are drawn. 2,000 by default. */
  rounds?: number;
  /** 0.95 by default. */
  level?: number;
}

/** A confidence interval. */
export interface Interval {
  low: number;
  high: number;
}

/**
 * The percentile interval of a statistic over samples of the items, drawn with replacement. Samples for which the
 * statistic is NaN are left out; if all are, both ends are NaN.
 */
export function bootstrapInterval<Item>(
  items: readonly Item[],
  statistic: (sample: Item[]) => number,
  options: BootstrapOptions = {},
): Interval {
  return percentileInterval(resample(items, statistic, options), options);
}

/** Intervals of the pooled scores. Whole recordings are drawn, since boundaries within one are not independent. */
export function scoreIntervals(
  scores: readonly Scores[],
  options: BootstrapOptions = {},
): Record<"precision" | "recall" | "f1" | "pk" | "windowDiff", Interval> {
  const pooled = resample(scores, poolScores, options);
  const interval = (name: keyof Scores) =>
    percentileInterval(
      pooled.map((sample) => sample[name]),
      options,
    );
  return {
    precision: interval("precision"),
    recall: interval("recall"),
    f1: interval("f1"),
    pk: interval("pk"),
    windowDiff: interval("windowDiff"),
  };
}

function resample<Item, Result>(
  items: readonly Item[],
  statistic: (sample: Item[]) => Result,
  { seed = 0, rounds = 2000 }: BootstrapOptions,
): Result[] {
  const random = seededRandom(seed);
  return Array.from({ length: rounds }, () =>
    statistic(items.map(() => items[Math.floor(random() * items.length)])),
  );
}

function percentileInterval(values: number[], { level = 0.95 }: BootstrapOptions): Interval {
  if (!(level > 0 && level < 1)) throw new RangeError("the level must lie between 0 and 1");
  const sorted = new Float64Array(values.filter((value) => !Number.isNaN(value))).sort();
  const outside = Math.round(((sorted.length - 1) * (1 - level)) / 2);
  return { low: sorted[outside] ?? Number.NaN, high: sorted.at(-1 - outside) ?? Number.NaN };
}
