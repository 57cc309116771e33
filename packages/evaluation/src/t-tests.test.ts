import { expect, test } from "vitest";
import { pairedTTest, welchTTest } from "./index.ts";
import { studentTail } from "./student.ts";

// The expected values are SciPy 1.17's, from t.sf, ttest_ind(equal_var=False) and ttest_rel.
const A = [5.1, 4.9, 6.2, 5.8, 6.6, 5.5, 7.0];
const B = [4.1, 5.0, 4.4, 3.9, 5.9, 4.6, 4.2];

test.each([
  [0, 5, 0.5],
  [0.0001, 3, 0.4999632447403869],
  [1, 1, 0.25000000000000006],
  [-2, 2.5, 0.9213042521210171],
  [300, 1, 0.0010610290242204857],
  [2.807, 1000000.0, 0.0025003104479743663],
  [1.7, 50000.0, 0.04456857248895287],
  [1.75, 50000.0, 0.0400622237542704],
  [12, 40, 3.91208565212799e-15],
  [30, 1000, 7.687343722021547e-142],
  [-0.3, 17.2, 0.6161137123611881],
])("the tail beyond %d with %d degrees of freedom", (t, degrees, expected) => {
  expect(studentTail(t, degrees) / expected).toBeCloseTo(1, 7);
});

test.each([
  ["two-sided", 0.029761585834338338, 0.011695963639272916],
  ["greater", 0.014880792917169169, 0.005847981819636458],
  ["less", 0.9851192070828309, 0.9941520181803636],
])("the %s tests", (tail, welch, paired) => {
  expect(welchTTest(A, B.slice(0, 5), { tail })).toEqual({
    difference: expect.closeTo(1.2114285714, 9),
    t: expect.closeTo(2.6055045302, 9),
    degreesOfFreedom: expect.closeTo(8.5206237487, 9),
    p: expect.closeTo(welch, 10),
  });
  expect(pairedTTest(A, B, { tail })).toMatchObject({ degreesOfFreedom: 6, p: expect.closeTo(paired, 10) });
});

test("missing values are left out, with their partners in a paired test", () => {
  expect(welchTTest([Number.NaN, ...A], B)).toEqual(welchTTest(A, B));
  expect(pairedTTest([Number.NaN, 9, ...A], [9, Number.NaN, ...B])).toEqual(pairedTTest(A, B));
});

test("gives no result without enough values or any variance", () => {
  expect(welchTTest([], B)).toBeUndefined();
  expect(welchTTest([1], B)).toBeUndefined();
  expect(welchTTest([0.1, 0.1, 0.1], [0.3, 0.3])).toBeUndefined();
  expect(welchTTest([1, 1], B)?.degreesOfFreedom).toBeCloseTo(6);
  expect(pairedTTest([], [])).toBeUndefined();
  expect(pairedTTest([1, 2], [0, 1])).toBeUndefined();
  expect(() => pairedTTest([1, 2], [1])).toThrow("cannot pair 2 values with 1");
});
