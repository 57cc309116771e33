import type { FeatureTable } from "@storyseam/core";
import { sigmoid } from "../log-odds.ts";
import { rounded } from "../rounding.ts";
import { columnsByName, rowWeights } from "../training.ts";
import { fitSparseLogistic, type LogisticOptions } from "./sparse.ts";

/** A row's log-odds are the bias plus, for each finite value, its coefficient times its distance from the mean. */
export interface LogisticRegression {
  kind: "logistic";
  columns: string[];
  means: number[];
  /** In each column's own unit. */
  coefficients: number[];
  bias: number;
}

/** Logistic regression on standardised columns. A missing or infinite value counts as the mean. */
export function fitLogistic(
  table: FeatureTable,
  labels: Uint8Array,
  options: LogisticOptions = {},
): LogisticRegression {
  const names = Object.keys(table.columns);
  const columns = columnsByName(table, names);
  const weights = rowWeights(table.rowCount, labels, options);
  const scales = columns.map((column) => standardScale(column, weights));

  const offsets = new Int32Array(table.rowCount + 1);
  const indices = new Int32Array(table.rowCount * columns.length);
  const values = new Float32Array(indices.length);
  for (let row = 0, entry = 0; row < table.rowCount; row++) {
    for (let column = 0; column < columns.length; column++) {
      const value = columns[column][row];
      if (!Number.isFinite(value) || weights[row] === 0) continue;
      indices[entry] = column;
      values[entry++] = (value - scales[column].mean) * scales[column].factor;
    }
    offsets[row + 1] = entry;
  }

  const fitted = fitSparseLogistic(
    { offsets, indices, values, columnCount: columns.length },
    labels,
    options,
  );
  return {
    kind: "logistic",
    columns: names,
    means: scales.map(({ mean }) => mean),
    coefficients: scales.map(({ factor }, column) => rounded(fitted.weights[column] * factor)),
    bias: rounded(fitted.bias),
  };
}

/** The weighted mean, and one over the standard deviation, which is 0 for a constant column. */
function standardScale(values: Float32Array, weights: Float64Array): { mean: number; factor: number } {
  let total = 0;
  let mean = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    if (!Number.isFinite(values[row]) || weights[row] === 0) continue;
    const distance = values[row] - mean;
    total += weights[row];
    mean += distance * (weights[row] / total);
    squares += weights[row] * distance * (values[row] - mean);
  }
  return { mean, factor: squares > 0 ? Math.sqrt(total / squares) : 0 };
}

/** Each row's probability of the positive class. */
export function predictLogistic(regression: LogisticRegression, table: FeatureTable): Float64Array {
  const margins = new Float64Array(table.rowCount).fill(regression.bias);
  columnsByName(table, regression.columns).forEach((values, column) => {
    const mean = regression.means[column];
    const coefficient = regression.coefficients[column];
    for (let row = 0; row < values.length; row++) {
      if (Number.isFinite(values[row])) margins[row] += coefficient * (values[row] - mean);
    }
  });
  return margins.map(sigmoid);
}
