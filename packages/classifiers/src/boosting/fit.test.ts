import { seededRandom } from "@storyseam/core";
import { expect, test } from "vitest";
import { accuracy, syntheticTable, tableOf } from "../../../../testing/tables.ts";
import { explainer, fitBoosting, predict, predictMargins } from "../index.ts";

const random = seededRandom(1);
const [{ table, labels }, unseen] = [5000, 5000].map((rowCount) =>
  syntheticTable({ rowCount, columnCount: 13, missingShare: 0.05 }, random),
);

test("is as accurate as LightGBM", () => {
  // LightGBM 4.7 with the same settings, on the same tables.
  const peer = 0.796;
  expect(accuracy(predict(fitBoosting(table, labels), unseen.table), unseen.labels)).toBeGreaterThan(
    peer - 0.01,
  );
});

test("a leaf's value is the Newton step", () => {
  // At p = 0.5, four rows of one label have a gradient of ±2 and a hessian of 1.
  const steps = tableOf({ x: [1, 1, 1, 1, 3, 3, 3, 3] });
  const options = { treeCount: 1, learningRate: 0.3, l2: 2, minChildWeight: 0.5 };
  const fitted = fitBoosting(steps, Uint8Array.of(0, 0, 0, 0, 1, 1, 1, 1), options);
  expect([...predictMargins(fitted, tableOf({ x: [2, 2.1] }))]).toEqual([-0.2, 0.2]);
});

test("the first split is the best that brute force finds", () => {
  for (let round = 0; round < 20; round++) {
    const made = syntheticTable({ rowCount: 120, columnCount: 11, missingShare: 0.1 }, random);
    const score = (goesLeft) =>
      [true, false].reduce((sum, side) => {
        const rows = made.labels.filter((_, row) => goesLeft(row) === side);
        return sum + rows.reduce((gradient, label) => gradient + 0.5 - label, 0) ** 2 / (rows.length / 4 + 1);
      }, 0);
    const scoreOf = (values, threshold, missingLeft) =>
      score((row) => (Number.isNaN(values[row]) ? missingLeft === 1 : values[row] <= threshold));
    const columns = Object.values(made.table.columns);
    const all = columns.flatMap((values) =>
      [...values].flatMap((at) => [0, 1].map((way) => scoreOf(values, at, way))),
    );
    const options = { treeCount: 1, maxLeaves: 2, minChildWeight: 0, baseMargins: new Float64Array(120) };
    const [{ column, threshold, missingLeft }] = fitBoosting(made.table, made.labels, options).trees;
    expect(scoreOf(columns[column[0]], threshold[0], missingLeft[0])).toBeCloseTo(Math.max(...all), 3);
  }
});

test("probabilities stay calibrated when rows and columns are sampled", () => {
  const options = { rowShare: 0.5, columnShare: 0.4, baseMargins: new Float64Array(table.rowCount) };
  const fitted = fitBoosting(table, labels, { ...options, treeCount: 150 });
  const probabilities = predict(fitted, unseen.table);
  const confidence = probabilities.reduce((sum, p) => sum + Math.max(p, 1 - p), 0) / probabilities.length;
  expect(Math.abs(confidence - accuracy(probabilities, unseen.labels))).toBeLessThan(0.03);
});

test("a change of sign is found exactly, among more values than there are bins", () => {
  const x = Array.from(labels, () => random() - 0.3);
  const signs = Uint8Array.from(x, (value) => Number(value > 0));
  expect(fitBoosting(tableOf({ x }), signs, { treeCount: 1 }).trees[0].threshold[0]).toBe(0);
});

test("trees on base margins learn only what those lack", () => {
  const baseMargins = Float64Array.from(labels, (label) => (label ? 12 : -12));
  const added = predictMargins(fitBoosting(table, labels, { baseMargins, treeCount: 5 }), table);
  expect(Math.max(...added.map(Math.abs))).toBeLessThan(0.01);
  expect(() => fitBoosting(table, labels, { baseMargins: baseMargins.fill(Number.NaN) })).toThrow("missing");
});

test("trees keep to their limits", () => {
  const nodeCounts = (options) =>
    fitBoosting(table, labels, { treeCount: 2, ...options }).trees.map((tree) => tree.left.length);
  expect(nodeCounts({ maxLeaves: 5 })).toEqual([9, 9]);
  expect(nodeCounts({ maxDepth: 2 })).toEqual([7, 7]);
  expect(nodeCounts({ minChildWeight: 700 })).toEqual([1, 1]);
  for (const { left, column } of fitBoosting(table, labels, { treeCount: 5, columnShare: 0.2 }).trees) {
    expect(new Set(column.filter((_, node) => left[node])).size).toBeLessThanOrEqual(3);
  }
});

test.each([1, -1])("a monotone column moves the margin only in direction %i", (direction) => {
  const fitted = fitBoosting(table, labels, { treeCount: 30, monotone: { x3: direction } });
  const margins = [-2, -1, -0.5, 0, 0.5, 1, 2].map((value) => {
    const x3 = new Float32Array(table.rowCount).fill(value);
    return predictMargins(fitted, { ...table, columns: { ...table.columns, x3 } });
  });
  const changes = margins.slice(1).flatMap((next, at) => [...next.map((to, row) => to - margins[at][row])]);
  expect(changes.filter((change) => direction * change < -1e-9)).toEqual([]);
  expect(changes.some((change) => direction * change > 0.1)).toBe(true);
});

test("an explanation, which walks one row at a time, adds up to the margin of every row", () => {
  const fitted = fitBoosting(table, labels, { treeCount: 10 });
  const errors = predictMargins(fitted, table).map((margin, row) => {
    const { base, contributions } = explainer(fitted, table)(row);
    return Math.abs(contributions.reduce((sum, part) => sum + part, base) - margin);
  });
  expect(Math.max(...errors)).toBeLessThan(1e-9);
  const row = table.columns.x0.findIndex((value) => value > 1);
  expect(explainer(fitted, table)(row).contributions[0]).toBeGreaterThan(0.3);
});
