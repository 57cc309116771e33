import fc from "fast-check";
import { expect, test } from "vitest";
import { boundarySimilarity, pk, windowDiff } from "./index.ts";
import { cutAt } from "./segments.ts";

// A reference, an estimate, and segeval's Pk, WindowDiff and boundary similarity with its default options.
const SEGEVAL = [
  [[5, 3, 5], [5, 3, 5], 0.0, 0.0, 1.0],
  [[4, 4, 5], [13], 0.3636363636, 0.3636363636, 0.0],
  [[13], [4, 4, 5], 1.0, 1.0, 0.0],
  [[4, 4, 5], [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], 0.6363636364, 1.0, 0.1666666667],
  [[4, 4, 5], [5, 3, 5], 0.1818181818, 0.1818181818, 0.75],
  [[5, 3, 5], [5, 1, 2, 5], 0.0909090909, 0.1818181818, 0.6666666667],
  [[4, 4, 5], [5, 1, 2, 5], 0.2727272727, 0.2727272727, 0.5],
  [[2, 2, 7], [2, 3, 6], 0.2222222222, 0.2222222222, 0.75],
  [[2, 3, 6], [5, 6], 0.2222222222, 0.2222222222, 0.5],
  [[2, 3, 6], [2, 3, 3, 3], 0.2222222222, 0.2222222222, 0.6666666667],
  [[2, 3, 6], [1, 1, 3, 1, 5], 0.1111111111, 0.3333333333, 0.5],
  [[9, 4, 3, 11, 6, 16, 9, 3, 2, 1, 20, 10], [50, 44], 0.3888888889, 0.3888888889, 0.0454545455],
  [[1, 5, 1, 1, 19, 32, 10, 13, 33, 37, 15, 3], [98, 72], 0.3680981595, 0.3680981595, 0.0],
  [
    [8, 49, 52, 27, 50, 49],
    [6, 20, 31, 3, 15, 14, 18, 11, 9, 15, 1, 22, 9, 21, 20, 20],
    0.5348837209,
    0.7395348837,
    0.0526315789,
  ],
  [
    [16, 9, 12, 1, 1, 4, 12, 10, 21, 6, 1, 3, 11],
    [5, 18, 9, 15, 4, 1, 2, 8, 3, 6, 5, 10, 4, 6, 4, 3, 4],
    0.5533980583,
    0.5922330097,
    0.1458333333,
  ],
  [
    [23, 5, 14, 71, 18, 39, 30, 32],
    [8, 4, 67, 16, 6, 20, 5, 23, 3, 6, 23, 7, 30, 14],
    0.7247706422,
    0.747706422,
    0.0,
  ],
  [[4, 40, 15, 70, 96], [60, 29, 15, 28, 7, 2, 80, 4], 0.3793103448, 0.4679802956, 0.05],
  [
    [3, 26, 38, 39, 32, 43, 16, 22, 17, 27, 3, 10],
    [1, 14, 32, 44, 2, 10, 15, 52, 8, 5, 4, 25, 1, 22, 14, 10, 17],
    0.571969697,
    0.6515151515,
    0.0192307692,
  ],
  [[8, 1, 8, 20, 6, 85, 3, 7, 6, 88, 32], [36, 59, 54, 28, 87], 0.3452380952, 0.369047619, 0.0384615385],
  [[22, 11, 35, 17, 17], [15, 23, 4, 17, 2, 3, 19, 7, 2, 10], 0.5434782609, 0.6413043478, 0.0],
  [[13, 4, 10, 17, 6, 1, 15], [3, 24, 6, 23, 10], 0.5409836066, 0.5409836066, 0.1111111111],
  [[19, 32, 66], [21, 72, 24], 0.4432989691, 0.4432989691, 0.0],
  [
    [8, 49, 1, 52, 6, 17, 2, 5, 22, 5, 7],
    [13, 3, 3, 14, 22, 22, 2, 4, 27, 38, 14, 7, 4, 1],
    0.4337349398,
    0.4939759036,
    0.0952380952,
  ],
];

test.each(SEGEVAL)("agrees with segeval on %j and %j", (reference, estimate, ...expected) => {
  const scores = [pk, windowDiff, boundarySimilarity].map((metric) => metric(reference, estimate));
  expect(scores).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});

/** NLTK writes a segmentation with a character for each gap between units, and 1 for a boundary. */
const fromGaps = (gaps) => gaps.split("1").map((run) => run.length + 1);

test.each([
  [windowDiff, "000100000010", "000010000100", 3, 0.3],
  [windowDiff, "000010000100", "100000010000", 3, 0.8],
  [pk, "0100".repeat(100), "1".repeat(400), 2, 0.5],
  [pk, "0100".repeat(100), "0".repeat(400), 2, 0.5],
])("agrees with NLTK's example %#", (metric, reference, estimate, windowSize, expected) => {
  expect(metric(fromGaps(reference), fromGaps(estimate), { windowSize })).toBeCloseTo(expected, 2);
});

const twoSegmentations = fc
  .tuple(fc.integer({ min: 1, max: 60 }), fc.array(fc.nat(60)), fc.array(fc.nat(60)))
  .map(([length, ...places]) => places.map((cuts) => cutAt(cuts, 0, length)));

test("Pk and WindowDiff equal their definitions in terms of each unit's segment", () => {
  fc.assert(
    fc.property(twoSegmentations, fc.integer({ min: 1, max: 12 }), (pair, windowSize) => {
      const [wanted, found] = pair.map((lengths) => {
        const segmentOf = lengths.flatMap((length, segment) => Array(length).fill(segment));
        return segmentOf.slice(windowSize).map((segment, unit) => segment - segmentOf[unit]);
      });
      const share = (isError) => wanted.filter(isError).length / Math.max(1, wanted.length);
      expect(pk(...pair, { windowSize })).toBe(share((count, at) => !count !== !found[at]));
      expect(windowDiff(...pair, { windowSize })).toBe(share((count, at) => count !== found[at]));
    }),
    { seed: 1 },
  );
});

test("boundary similarity is symmetric, and 1 only for equal segmentations", () => {
  fc.assert(
    fc.property(twoSegmentations, fc.integer({ min: 1, max: 15 }), ([a, b], maxOffset) => {
      const similarity = boundarySimilarity(a, b, { maxOffset });
      expect(boundarySimilarity(b, a, { maxOffset })).toBeCloseTo(similarity, 12);
      expect(similarity === 1).toBe(a.join() === b.join());
      expect(similarity).toBeGreaterThanOrEqual(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("refuses segmentations that cannot be compared", () => {
  expect(() => pk([3, 4], [3, 5])).toThrow("the reference has 7 units and the estimate 8");
  expect(() => windowDiff([1.5, 1.5], [3])).toThrow("whole numbers");
  expect(() => boundarySimilarity([0, 3], [3])).toThrow("whole numbers");
  expect(() => pk([3], [3], { windowSize: 0 })).toThrow("window size");
});
