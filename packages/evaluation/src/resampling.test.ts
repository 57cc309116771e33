import fc from "fast-check";
import { expect, test } from "vitest";
import {
  balancedSample,
  bootstrapInterval,
  compareScores,
  crossValidationFolds,
  scoreIntervals,
  scoreRecording,
} from "./index.ts";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const [hit, miss] = [[60], []].map((found) =>
  scoreRecording({ unit: "second", boundaries: [60] }, found, { tolerance: 1, extent: { seconds: 120 } }),
);
const recordings = (hits, misses) => [...Array(hits).fill(hit), ...Array(misses).fill(miss)];

test("the interval of a mean is the normal one, and depends only on the seed", () => {
  const values = [...Array(200).keys()];
  const standardError = Math.sqrt((200 ** 2 - 1) / 12 / 200);
  for (const [level, deviate] of [
    [0.95, 1.96],
    [0.5, 0.674],
  ]) {
    const { low, high } = bootstrapInterval(values, mean, { level, rounds: 40_000 });
    expect((99.5 - low) / standardError).toBeCloseTo(deviate, 1);
    expect((high - 99.5) / standardError).toBeCloseTo(deviate, 1);
  }
  const [first, again, other] = [1, 1, 2].map((seed) => bootstrapInterval(values, mean, { seed }));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test("an undefined statistic has no interval, and a percentage is no level", () => {
  expect(bootstrapInterval([], mean)).toEqual({ low: Number.NaN, high: Number.NaN });
  expect(() => bootstrapInterval([1], mean, { level: 95 })).toThrow("between 0 and 1");
});

test("score intervals follow the binomial distribution of hits", () => {
  // Of 20 fair draws, the middle 90% give 6 to 14 hits.
  const { precision, recall, f1, pk } = scoreIntervals(recordings(10, 10), { level: 0.9, rounds: 20_000 });
  expect(precision).toEqual({ low: 1, high: 1 });
  expect(recall).toEqual({ low: 6 / 20, high: 14 / 20 });
  expect(f1).toEqual({ low: 12 / 26, high: 28 / 34 });
  expect(pk.high).toBeCloseTo((14 / 20) * miss.pk, 12);
});

test("on few recordings the permutation test is exact", () => {
  // Five recordings differ, all one way: 2 of their 32 arrangements are as extreme.
  const { f1, pk } = compareScores(recordings(8, 0), recordings(3, 5));
  expect(f1).toMatchObject({ difference: 1 - 6 / 11, p: 2 / 32 });
  expect(pk).toMatchObject({ difference: expect.closeTo((-5 / 8) * miss.pk, 12), p: 2 / 32 });
  expect(f1.low).toBeGreaterThan(0);
  expect(pk.high).toBeLessThan(0);
});

test("on many recordings it comes near the sign test", () => {
  // 14 wins and 6 losses have a two-sided binomial chance of 0.1153.
  const { pk } = compareScores(recordings(14, 6), recordings(6, 14).reverse(), { rounds: 10_000 });
  expect(Math.abs(pk.p - 0.1153)).toBeLessThan(0.01);
});

test("a system does not differ from itself, and needs a partner on each recording", () => {
  const scores = recordings(9, 6);
  expect(compareScores(scores, scores).f1).toEqual({ difference: 0, low: 0, high: 0, p: 1 });
  expect(() => compareScores(scores, [])).toThrow("cannot pair 15 recordings with 0");
});

test("folds test each item once, train on the rest, and are near equal in size", () => {
  const atLeastTwo = fc.integer({ min: 2, max: 30 });
  fc.assert(
    fc.property(atLeastTwo, atLeastTwo, fc.nat(), (count, folds, seed) => {
      const made = crossValidationFolds(count, { folds, seed });
      const sorted = (items) => items.toSorted((a, b) => a - b);
      const all = [...Array(count).keys()];
      expect(made).toHaveLength(Math.min(count, folds));
      expect(sorted(made.flatMap((fold) => fold.test))).toEqual(all);
      for (const fold of made) {
        expect(sorted([...fold.train, ...fold.test])).toEqual(all);
        expect(Math.abs(fold.test.length - count / made.length)).toBeLessThan(1);
      }
    }),
    { seed: 1 },
  );
  expect(crossValidationFolds(20, { seed: 1 })).not.toEqual(crossValidationFolds(20, { seed: 2 }));
  expect(() => crossValidationFolds(1)).toThrow("at least 2");
});

test("a balanced sample keeps the rarer label whole, and draws as many of the other", () => {
  const labels = new Uint8Array(100).map((_, row) => Number(row % 10 === 0));
  const sample = balancedSample(labels, { seed: 1 });
  expect(new Set(sample).size).toBe(20);
  expect(sample.filter((row) => labels[row])).toEqual([0, 10, 20, 30, 40, 50, 60, 70, 80, 90]);
  expect(balancedSample(labels, { seed: 1 })).toEqual(sample);
  expect(balancedSample(labels, { seed: 2 })).not.toEqual(sample);
  expect(balancedSample([0, 0])).toEqual([]);
});
