import { studentTail } from "./student.ts";

/** Options of the t-tests. */
export interface TTestOptions {
  /** What is to be shown: that the first mean is `greater`, `less`, or, by default, either. */
  tail?: "two-sided" | "greater" | "less";
}

/** The outcome of a t-test. */
export interface TTest {
  /** The first mean less the second. */
  difference: number;
  t: number;
  degreesOfFreedom: number;
  p: number;
}

/**
 * Welch's test of two independent samples, whose variances may differ. Missing (NaN) values are left out.
 * Undefined where a sample has fewer than two values, or neither varies.
 */
export function welchTTest(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  options: TTestOptions = {},
): TTest | undefined {
  const [first, second] = [summarise(a), summarise(b)];
  const variance = first.varianceOfMean + second.varianceOfMean;
  const degreesOfFreedom =
    1 /
    ((first.varianceOfMean / variance) ** 2 / (first.count - 1) +
      (second.varianceOfMean / variance) ** 2 / (second.count - 1));
  return conclude(first.mean - second.mean, variance, degreesOfFreedom, options);
}

/**
 * The test of the differences `a[i] − b[i]`. Pairs with a missing (NaN) value are left out.
 * Undefined where there are fewer than two pairs, or their differences do not vary.
 */
export function pairedTTest(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  options: TTestOptions = {},
): TTest | undefined {
  if (a.length !== b.length) throw new RangeError(`cannot pair ${a.length} values with ${b.length}`);
  const { count, mean, varianceOfMean } = summarise(Array.from(a, (value, at) => value - b[at]));
  return conclude(mean, varianceOfMean, count - 1, options);
}

/** Welford's method, under which equal values have a variance of exactly 0. */
function summarise(values: ArrayLike<number>) {
  let count = 0;
  let mean = 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) continue;
    const distance = values[at] - mean;
    mean += distance / ++count;
    squares += distance * (values[at] - mean);
  }
  return { count, mean, varianceOfMean: squares / (count - 1) / count };
}

function conclude(
  difference: number,
  variance: number,
  degreesOfFreedom: number,
  { tail = "two-sided" }: TTestOptions,
): TTest | undefined {
  const t = difference / Math.sqrt(variance);
  if (!Number.isFinite(t)) return undefined;
  const p =
    tail === "two-sided"
      ? 2 * studentTail(Math.abs(t), degreesOfFreedom)
      : studentTail(tail === "greater" ? t : -t, degreesOfFreedom);
  return { difference, t, degreesOfFreedom, p };
}
