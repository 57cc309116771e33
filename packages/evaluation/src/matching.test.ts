import fc from "fast-check";
import { expect, test } from "vitest";
import { countMatches, detectionScores } from "./index.ts";

function mostPairs([first, ...rest], found, tolerance) {
  if (first === undefined) return 0;
  const paired = found.map((place, at) =>
    Math.abs(place - first) <= tolerance ? 1 + mostPairs(rest, found.toSpliced(at, 1), tolerance) : 0,
  );
  return Math.max(mostPairs(rest, found, tolerance), ...paired);
}

test("the matching is as large as any that brute force finds", () => {
  const places = fc.array(fc.nat(20), { maxLength: 6 });
  fc.assert(
    fc.property(places, places, fc.nat(5), (reference, found, tolerance) => {
      expect(countMatches(reference, found, { tolerance })).toEqual({
        matchedCount: mostPairs(reference, found, tolerance),
        referenceCount: reference.length,
        foundCount: found.length,
      });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a distance of exactly the tolerance matches, despite binary rounding", () => {
  expect(countMatches([1.2], [2.2], { tolerance: 1 }).matchedCount).toBe(1);
  expect(countMatches([1.2], [2.201], { tolerance: 1 }).matchedCount).toBe(0);
});

test.each([
  [3, 6, 4, { precision: 0.75, recall: 0.5, f1: 0.6 }],
  [0, 2, 0, { precision: 1, recall: 0, f1: 0 }],
  [0, 0, 2, { precision: 0, recall: 1, f1: 0 }],
  [0, 0, 0, { precision: 1, recall: 1, f1: 1 }],
])("%i matched of %i wanted and %i found", (matchedCount, referenceCount, foundCount, expected) => {
  expect(detectionScores({ matchedCount, referenceCount, foundCount })).toEqual(expected);
});
