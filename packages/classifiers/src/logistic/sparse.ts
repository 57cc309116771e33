import { StoryseamError } from "@storyseam/core";
import { logit, sigmoid } from "../log-odds.ts";
import { checkedMargins, positiveRate, rowWeights, type TrainingOptions } from "../training.ts";
import { minimise, type Objective } from "./lbfgs.ts";

/** Compressed sparse rows: row `r` holds the entries from `offsets[r]` up to `offsets[r + 1]`. */
export interface SparseRows {
  /** One more than there are rows. */
  offsets: Int32Array;
  /** Each entry's column. */
  indices: Int32Array;
  /** Each entry's value. 1 by default. */
  values?: Float32Array;
  columnCount: number;
}

/** A row's log-odds are the bias plus each entry's value times its column's weight. */
export interface SparseLogistic {
  weights: Float32Array;
  bias: number;
}

/** Options of logistic regression. */
export interface LogisticOptions extends TrainingOptions {
  /** The loss, summed over rows, gains `l2 / 2` times each squared coefficient. The bias is free. 1 by default. */
  l2?: number;
  /** Stop once steps lower the loss by less than this share of it. 1e-4 by default. */
  tolerance?: number;
  /** Each takes about one pass over the rows. 100 by default. */
  maxIterations?: number;
}

/** Options of {@link fitSparseLogistic}. */
export interface SparseLogisticOptions extends LogisticOptions {
  /** Each row's log-odds under another model. The result then holds only what is to be added to them. */
  baseMargins?: ArrayLike<number>;
}

/** Keeps the solver's divisions finite for an unused column with no penalty. */
const MIN_CURVATURE = 1e-9;

/** Logistic regression on bags of features. It draws no random numbers, and skips rows of weight 0. */
export function fitSparseLogistic(
  rows: SparseRows,
  labels: Uint8Array,
  options: SparseLogisticOptions = {},
): SparseLogistic {
  const { l2 = 1, tolerance = 1e-4, maxIterations = 100, baseMargins } = options;
  const weights = rowWeights(rows.offsets.length - 1, labels, options);
  const { columnCount } = rows;
  checkEntries(rows);
  const point = new Float64Array(columnCount + 1);
  const base = baseMargins ? checkedMargins(baseMargins, labels.length) : new Float64Array(labels.length);
  point[columnCount] = baseMargins ? 0 : logit(positiveRate(labels, weights));
  minimise(penalisedLoss(rows, { labels, weights, base }, l2), point, { tolerance, maxIterations });
  return { weights: new Float32Array(point.subarray(0, columnCount)), bias: point[columnCount] };
}

function checkEntries({ offsets, indices, values, columnCount }: SparseRows): void {
  for (let entry = 0, end = offsets[offsets.length - 1]; entry < end; entry++) {
    if (
      !(indices[entry] >= 0 && indices[entry] < columnCount) ||
      (values && !Number.isFinite(values[entry]))
    ) {
      throw new StoryseamError(
        `sparse entry ${entry} needs a column below ${columnCount} and a finite value`,
      );
    }
  }
}

interface Targets {
  labels: Uint8Array;
  weights: Float64Array;
  base: Float64Array;
}

/** The point is the coefficients, then the bias. */
function penalisedLoss(rows: SparseRows, targets: Targets, l2: number): Objective {
  // A column's coefficient, gradient and curvature lie side by side, so each entry costs one cache miss, not three.
  const cells = new Float64Array(3 * (rows.columnCount + 1));
  return (point, gradient, curvature) => {
    let penalty = 0;
    for (let column = 0; column < point.length; column++) {
      const strength = column < rows.columnCount ? l2 : 0;
      penalty += (strength / 2) * point[column] * point[column];
      cells[3 * column] = point[column];
      cells[3 * column + 1] = strength * point[column];
      cells[3 * column + 2] = strength + MIN_CURVATURE;
    }
    const loss = addRows(cells, rows, targets);
    for (let column = 0; column < point.length; column++) {
      gradient[column] = cells[3 * column + 1];
      curvature[column] = cells[3 * column + 2];
    }
    return penalty + loss;
  };
}

/** Adds each row's derivatives to the cells, and returns the loss. */
function addRows(cells: Float64Array, rows: SparseRows, { labels, weights, base }: Targets): number {
  const { offsets, indices, values } = rows;
  const biasCell = 3 * rows.columnCount;
  let loss = 0;
  for (let row = 0; row < labels.length; row++) {
    const weight = weights[row];
    if (weight === 0) continue;
    const start = offsets[row];
    const end = offsets[row + 1];
    let margin = cells[biasCell] + base[row];
    for (let entry = start; entry < end; entry++) {
      margin += cells[3 * indices[entry]] * (values === undefined ? 1 : values[entry]);
    }
    const against = labels[row] === 1 ? -margin : margin;
    loss += weight * (Math.max(against, 0) + Math.log1p(Math.exp(-Math.abs(margin))));

    const probability = sigmoid(margin);
    const slope = weight * (probability - labels[row]);
    const bend = weight * probability * (1 - probability);
    cells[biasCell + 1] += slope;
    cells[biasCell + 2] += bend;
    for (let entry = start; entry < end; entry++) {
      const cell = 3 * indices[entry];
      const value = values === undefined ? 1 : values[entry];
      cells[cell + 1] += slope * value;
      cells[cell + 2] += bend * value * value;
    }
  }
  return loss;
}
