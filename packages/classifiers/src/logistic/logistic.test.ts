import { seededRandom } from "@storyseam/core";
import { expect, test } from "vitest";
import { tableOf } from "../../../../testing/tables.ts";
import { fitLogistic, fitSparseLogistic, logit, predict, sigmoid } from "../index.ts";

const exactly = { tolerance: 1e-14, maxIterations: 500 };

test("with no penalty, a two-valued column's coefficient is the log odds ratio for each unit", () => {
  const table = tableOf({ x: [10, 10, 10, 10, 30, 30, 30, 30, 30], constant: Array(9).fill(7) });
  const fitted = fitLogistic(table, Uint8Array.of(1, 0, 0, 0, 1, 1, 1, 1, 0), { l2: 0, ...exactly });
  expect(fitted.coefficients).toEqual([expect.closeTo((logit(4 / 5) - logit(1 / 4)) / 20, 5), 0]);
  const [low, high, missing, mean] = predict(fitted, tableOf({ x: [10, 30, Number.NaN, 190 / 9] }));
  expect([low, high, missing]).toEqual([1 / 4, 4 / 5, mean].map((value) => expect.closeTo(value, 5)));
});

test.each([true, false])(
  "the penalised loss is flat at the sparse solution (values given: %s)",
  (hasValues) => {
    const random = seededRandom(1);
    const [rowCount, perRow, columnCount, l2] = [400, 5, 60, 0.7];
    const offsets = new Int32Array(rowCount + 1).map((_, row) => row * perRow);
    const indices = new Int32Array(rowCount * perRow).map(() => random() ** 3 * columnCount);
    const values = hasValues ? new Float32Array(indices.length).map(() => 4 * random() - 1) : undefined;
    const labels = new Uint8Array(rowCount).map((_, row) =>
      Number(random() < (indices[row * perRow] % 2 ? 0.8 : 0.2)),
    );
    const weights = Array.from(labels, () => Math.floor(3 * random()));
    const fitted = fitSparseLogistic({ offsets, indices, values, columnCount }, labels, {
      l2,
      weights,
      ...exactly,
    });

    const gradient = [...fitted.weights.map((weight) => l2 * weight), 0];
    labels.forEach((label, row) => {
      const entries = Array.from({ length: perRow }, (_, at) => [
        indices[offsets[row] + at],
        values?.[offsets[row] + at] ?? 1,
      ]);
      const margin = entries.reduce(
        (sum, [column, value]) => sum + value * fitted.weights[column],
        fitted.bias,
      );
      for (const [column, value] of [...entries, [columnCount, 1]]) {
        gradient[column] += weights[row] * (sigmoid(margin) - label) * value;
      }
    });
    expect(Math.max(...gradient.map(Math.abs))).toBeLessThan(1e-3);
  },
);

test("refuses an entry outside the columns", () => {
  const rows = { offsets: Int32Array.of(0, 1), indices: Int32Array.of(3), columnCount: 3 };
  expect(() => fitSparseLogistic(rows, Uint8Array.of(1))).toThrow("needs a column below 3");
});
