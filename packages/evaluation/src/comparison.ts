import { seededRandom } from "@storyseam/core";
import { type BootstrapOptions, bootstrapInterval, type Interval } from "./bootstrap.ts";
import { poolScores, type Scores } from "./recording-score.ts";

/** How two systems differ in one pooled score, with the bootstrap interval of the difference. */
export interface Comparison extends Interval {
  /** The first system's score less the second's. */
  difference: number;
  /** The two-sided chance of so large a difference, were the systems interchangeable on each recording. */
  p: number;
}

type Pair = readonly [Scores, Scores];

/** Differences that only the order of addition sets apart are ties. */
const TIE = 1e-12;

/**
 * A paired permutation test of two systems, from their scores on the same recordings in the same order. It is exact
 * where `rounds` is enough for every way to swap them: up to 10 recordings by default.
 */
export function compareScores(
  a: readonly Scores[],
  b: readonly Scores[],
  options: BootstrapOptions = {},
): Record<"f1" | "pk", Comparison> {
  if (a.length !== b.length) throw new RangeError(`cannot pair ${a.length} recordings with ${b.length}`);
  const pairs = a.map((scores, at): Pair => [scores, b[at]]);
  const compare = (name: keyof Scores): Comparison => {
    const differenceIn = (sample: Pair[]) =>
      poolScores(sample.map(([first]) => first))[name] - poolScores(sample.map(([, second]) => second))[name];
    return {
      difference: differenceIn(pairs),
      ...bootstrapInterval(pairs, differenceIn, options),
      p: permutationChance(pairs, differenceIn, options),
    };
  };
  return { f1: compare("f1"), pk: compare("pk") };
}

function permutationChance(
  pairs: Pair[],
  differenceIn: (sample: Pair[]) => number,
  { seed = 0, rounds = 2000 }: BootstrapOptions,
): number {
  const random = seededRandom(seed);
  const observed = Math.abs(differenceIn(pairs));
  const isExact = 2 ** pairs.length <= rounds;
  const count = isExact ? 2 ** pairs.length : rounds;
  // Round 0 is the observed arrangement, which always counts, so p is never 0.
  let asLarge = 1;
  for (let round = 1; round < count; round++) {
    const swapped = pairs.map(
      (pair, at): Pair => ((isExact ? (round >> at) & 1 : random() < 0.5) ? [pair[1], pair[0]] : pair),
    );
    if (Math.abs(differenceIn(swapped)) >= observed - TIE) asLarge++;
  }
  return asLarge / count;
}
