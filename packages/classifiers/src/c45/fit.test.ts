import { seededRandom } from "@storyseam/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { accuracy, syntheticTable, tableOf } from "../../../../testing/tables.ts";
import { fitC45, predict, treeText } from "../index.ts";
import { upperErrorLimit } from "./prune.ts";
import { rowsByValue } from "./sorting.ts";

// The last two numbers are those of Weka 3.6.14's J48, with its default options, on the same tables.
test.each([
  [150, 6, 0.1, 3, 0.6732],
  [5000, 12, 0, 463, 0.7468],
  [10_000, 20, 0.1, 203, 0.7292],
])("grows J48's tree on %i rows by %i columns", (rowCount, columnCount, missingShare, nodes, correct) => {
  const random = seededRandom(1);
  const [train, unseen] = [rowCount, 5000].map((rowCount) =>
    syntheticTable({ rowCount, columnCount, missingShare }, random),
  );
  const fitted = fitC45(train.table, train.labels);
  expect(fitted.coverage).toHaveLength(nodes);
  // J48 moves each threshold down to a training value, so a few new rows fall on the other side.
  expect(accuracy(predict(fitted, unseen.table), unseen.labels)).toBeCloseTo(correct, 2);
});

test("a row with a missing value goes both ways, in training and in prediction", () => {
  const x = [1, 1, 1, 1, 1, 1, 3, 3, 3, Number.NaN];
  const fitted = fitC45(tableOf({ x }), Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1));
  expect(treeText(fitted)).toBe("x ≤ 2: no (90% of 6.7)\nx > 2: yes (100% of 3.3)");
  const expected = [0.1, 1, (2 / 3) * 0.1 + 1 / 3].map((value) => expect.closeTo(value, 5));
  expect([...predict(fitted, tableOf({ x: [2, 2.1, Number.NaN] }))]).toEqual(expected);
});

test("each side of a test needs the least leaf weight", () => {
  const [table, labels] = [tableOf({ x: [1, 1, 1, 1, 1, 2, 2, 2] }), Uint8Array.of(0, 0, 0, 0, 0, 1, 1, 1)];
  expect(fitC45(table, labels, { minLeafWeight: 3 }).coverage).toEqual([8, 5, 3]);
  expect(fitC45(table, labels, { minLeafWeight: 4 }).coverage).toEqual([8]);
});

test("labels that would need 600 levels give a tree that can still be shown", () => {
  const x = [...Array(18_000).keys()];
  const labels = Uint8Array.from(x, (value) => Math.floor(value / 30) % 2);
  expect(treeText(fitC45(tableOf({ x }), labels))).toContain("|   ".repeat(400));
});

test("the limit for a leaf with no errors is the rate at which a quarter of such leaves have none", () => {
  for (const total of [1, 6, 9])
    expect((1 - upperErrorLimit(0, total) / total) ** total).toBeCloseTo(0.25, 9);
});

test("the radix sort orders any floats, and drops missing ones", () => {
  fc.assert(
    fc.property(fc.float32Array({ maxLength: 200, size: "max" }), (values) => {
      const order = rowsByValue(values, Int32Array.from(values.keys()));
      const expected = values.filter((value) => !Number.isNaN(value)).sort();
      expect(Float32Array.from(order, (row) => values[row])).toEqual(expected);
    }),
    { seed: 1 },
  );
});
