import fc from "fast-check";
import { expect, test } from "vitest";
import { cohesionScorer, findEchoes, slidingSimilarity } from "./index.ts";

const TERMS = [0, 1, 2, 3, 4, 5];
const anyIds = fc.array(fc.constantFrom(...TERMS), { maxLength: 60, size: "max" });
const anyWeights = fc.array(fc.constantFrom(0, 0.125, 0.5, 2), { minLength: 6, maxLength: 6 });
const termsOf = (ids: number[]) => ({ ids: Int32Array.from(ids), hashes: Int32Array.from(TERMS) });
const countsIn = (ids: number[]) => TERMS.map((term) => ids.filter((id) => id === term).length);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test("sliding windows agree with windows that are counted afresh", () => {
  const check = (ids, weights, windowLength, dampen, step) => {
    const places = [...ids.keys(), ids.length].filter((place) => place % step === 0);
    const found = slidingSimilarity(termsOf(ids), places, {
      windowLength,
      weights: Float32Array.from(weights),
      dampen,
    });
    for (const [index, place] of places.entries()) {
      const sides = [
        ids.slice(Math.max(0, place - windowLength), place),
        ids.slice(place, place + windowLength),
      ];
      const [left, right] = sides.map(countsIn);
      const [a, b] = [left, right].map((counts) =>
        counts.map((count, term) => count ** (dampen ? 0.5 : 1) * weights[term]),
      );
      const cosine = sum(TERMS.map((term) => a[term] * b[term])) / (Math.hypot(...a) * Math.hypot(...b));
      const shared = sum(TERMS.map((term) => Math.min(left[term], right[term])));
      expect(found.cosine[index]).toBeCloseTo(cosine || 0, 5);
      expect(found.overlap[index]).toBeCloseTo(shared / Math.min(sides[0].length, sides[1].length) || 0, 5);
    }
  };
  const inputs = [
    anyIds,
    anyWeights,
    fc.integer({ min: 1, max: 30 }),
    fc.boolean(),
    fc.integer({ min: 1, max: 5 }),
  ];
  fc.assert(fc.property(...inputs, check), { seed: 1 });
});

/** The Dirichlet compound multinomial from the counts alone, over the multinomial of the shares. */
function cohesionOf(ids: number[], shares: number[], concentration: number): number {
  const logRising = (base: number, count: number) =>
    sum(Array.from({ length: count }, (_, at) => Math.log(base + at)));
  const counts = countsIn(ids.filter((id) => shares[id] > 0));
  const ofTerms = counts.map(
    (count, term) => count && logRising(concentration * shares[term], count) - count * Math.log(shares[term]),
  );
  return sum(ofTerms) - logRising(concentration, sum(counts));
}

test("cohesion is the Dirichlet compound multinomial, from any start", () => {
  const check = (ids, weights, concentration) => {
    const shares = weights.map((weight) => weight / 8);
    const places = [...ids.keys(), ids.length].filter((place) => place % 4 === 0);
    const score = cohesionScorer(termsOf(ids), places, { shares: Float32Array.from(shares), concentration });
    for (const [first, from] of places.entries()) {
      const scores = new Float64Array(places.length - 1 - first);
      score(first, scores);
      const expected = places
        .slice(first + 1)
        .map((to) => cohesionOf(ids.slice(from, to), shares, concentration));
      expect([...scores]).toEqual(expected.map((value) => expect.closeTo(value, 3)));
    }
  };
  fc.assert(fc.property(anyIds, anyWeights, fc.integer({ min: 1, max: 200 }), check), {
    seed: 2,
    numRuns: 50,
  });
});

test("cohesion does not overflow on a long run", () => {
  const ids = new Array(5000).fill(0);
  const scores = new Float64Array(1);
  cohesionScorer(termsOf(ids), [0, 5000], { shares: Float32Array.of(2 ** -10), concentration: 8 })(0, scores);
  expect(scores[0]).toBeCloseTo(cohesionOf(ids, [2 ** -10], 8), 2);
});

test("an echo is half as strong at its reach", () => {
  const { past, future } = findEchoes(termsOf([0, 1, 0]), { weights: Float32Array.of(4, 1), reach: 2 });
  expect([...past]).toEqual([0, 0, 0, 2]);
  expect([...future]).toEqual([0, 2, 2, 2]);
});
