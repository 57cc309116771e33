import { StoryseamError, seededRandom } from "@storyseam/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { accuracy, syntheticTable, tableOf } from "../../../testing/tables.ts";
import { fit, LEARNERS, parseClassifier, predict } from "./index.ts";

const random = seededRandom(1);
const draw = (shape) =>
  syntheticTable({ rowCount: 2000, columnCount: 8, missingShare: 0.05, ...shape }, random);
const [{ table, labels }, unseen, rare] = [draw(), draw(), draw({ bias: -6 })];
const throughJson = (classifier) => JSON.parse(JSON.stringify(classifier));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe.each(LEARNERS)("%s", (learner) => {
  const options = { learner, treeCount: 15 };

  test("learns, and finds its columns by name", async () => {
    const fitted = await fit(table, labels, options);
    const probabilities = predict(fitted, unseen.table);
    expect(accuracy(probabilities, unseen.labels)).toBeGreaterThan(learner === "logistic" ? 0.65 : 0.7);
    const columns = Object.fromEntries(Object.entries(unseen.table.columns).reverse());
    expect(predict(fitted, { ...unseen.table, columns })).toEqual(probabilities);
    const none = predict(fitted, tableOf({ other: [1] }));
    expect(none).toEqual(predict(fitted, tableOf({ x0: [Number.NaN] })));
  });

  test("gives probabilities at the true rate of a rare label", async () => {
    const fitted = await fit(rare.table, rare.labels, options);
    expect(Math.abs(mean(predict(fitted, rare.table)) - mean(rare.labels))).toBeLessThan(0.01);
  });

  test("counts rows by their weights", async () => {
    const constant = tableOf({ x: [1, 1, 1] });
    const fitted = await fit(constant, Uint8Array.of(0, 1, 1), { ...options, weights: [900, 100, 0] });
    expect(predict(fitted, constant)[0]).toBeCloseTo(0.1, 2);
  });

  test("any small table gives a classifier that survives JSON and gives probabilities", async () => {
    const value = fc.oneof(fc.float(), fc.constantFrom(0, 1, Number.NaN, Infinity, -Infinity));
    const row = fc.tuple(fc.nat(1), fc.nat(5), value, value);
    await fc.assert(
      fc.asyncProperty(
        fc.array(row, { maxLength: 40, size: "max" }),
        fc.nat(2),
        async (rows, columnCount) => {
          const [classes, weights, ...values] = [0, 1, 2, 3].map((at) => rows.map((cells) => cells[at]));
          const small = { ...tableOf({ ...values.slice(0, columnCount) }), rowCount: rows.length };
          const fitted = await fit(small, Uint8Array.from(classes), { learner, treeCount: 4, weights });
          const probabilities = predict(fitted, small);
          expect(predict(parseClassifier(throughJson(fitted)), small)).toEqual(probabilities);
          expect(probabilities.every((p) => p >= 0 && p <= 1)).toBe(true);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  test("refuses labels, weights and columns that do not fit", async () => {
    const two = tableOf({ x: [1, 2] });
    const refuses = (message, ...call) => expect(fit(...call)).rejects.toThrow(message);
    await refuses("1 values for 2 rows", two, Uint8Array.of(0), options);
    await refuses("0 or 1", two, Uint8Array.of(0, 2), options);
    await refuses("not negative", two, Uint8Array.of(0, 1), { ...options, weights: [1, -1] });
    await refuses('column "x"', { ...two, rowCount: 1 }, Uint8Array.of(0), options);
  });
});

describe.each(["boosting", "forest"])("%s", (learner) => {
  test("depends on the seed alone", async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => fit(table, labels, { learner, seed, treeCount: 3, rowShare: 0.5 })),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test("learns from a value's being missing", async () => {
    const x = Array.from(labels, (label) => (label ? Number.NaN : random()));
    const fitted = await fit(tableOf({ x }), labels, { learner, treeCount: 10 });
    expect(accuracy(predict(fitted, tableOf({ x })), labels)).toBe(1);
  });
});

test("an unknown learner is refused by name", async () => {
  await expect(fit(table, labels, { learner: "svm" })).rejects.toThrow('"svm" is not one of boosting, c45');
});

test.each([
  ["boosting", (json) => (json.kind = "svm"), "kind"],
  ["boosting", (json) => (json.bias = null), "bias"],
  ["boosting", (json) => (json.trees[1].value[2] = "1"), "trees.1.value"],
  ["boosting", (json) => (json.trees[0].left[1] = 1), "do not form a tree"],
  ["boosting", (json) => (json.trees[0].left[0] = 999), "do not form a tree"],
  ["boosting", (json) => json.trees[0].threshold.pop(), "differ in length"],
  ["boosting", (json) => (json.columns = []), "not listed"],
  ["c45", (json) => json.coverage.pop(), "coverage"],
  ["c45", (json) => (json.tree.value[1] = 2), "from 0 to 1"],
  ["forest", (json) => (json.trees = []), "needs a tree"],
  ["forest", (json) => (json.trees[0].missingLeft[0] = 0.5), "0s and 1s"],
  ["logistic", (json) => json.means.pop(), "a mean and a coefficient"],
])("a damaged classifier is refused: %s, %s", async (learner, damage, message) => {
  const json = throughJson(await fit(table, labels, { learner, treeCount: 2 }));
  damage(json);
  expect(() => parseClassifier(json)).toThrow(StoryseamError);
  expect(() => parseClassifier(json)).toThrow(message);
});
