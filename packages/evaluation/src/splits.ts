import { seededRandom, shuffled } from "@storyseam/core";
import { ascending } from "./segments.ts";

/** One round of cross-validation, as ascending indices. */
export interface Fold {
  train: number[];
  test: number[];
}

/** Deals `count` items at random into test sets of near equal size: 5 by default, and at most one for each item. */
export function crossValidationFolds(
  count: number,
  { folds = 5, seed = 0 }: { folds?: number; seed?: number } = {},
): Fold[] {
  if (!Number.isInteger(folds) || folds < 2 || count < 2) {
    throw new RangeError("cross-validation needs at least 2 folds and 2 items");
  }
  const items = [...Array(count).keys()];
  const foldOf = shuffled(items, seededRandom(seed)).map((place) => place % folds);
  return items.slice(0, folds).map((fold) => ({
    train: items.filter((item) => foldOf[item] !== fold),
    test: items.filter((item) => foldOf[item] === fold),
  }));
}

/** The ascending indices of every row of the rarer label, 0 or 1, and of as many of the other, drawn at random. */
export function balancedSample(labels: ArrayLike<number>, { seed = 0 }: { seed?: number } = {}): number[] {
  const rows = shuffled(Array(labels.length).keys(), seededRandom(seed));
  const classes = [0, 1].map((label) => rows.filter((row) => labels[row] === label));
  const size = Math.min(classes[0].length, classes[1].length);
  return ascending(classes.flatMap((members) => members.slice(0, size)));
}
