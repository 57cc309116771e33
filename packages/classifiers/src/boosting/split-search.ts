import { BIN_COUNT, MISSING_BIN } from "./bins.ts";
import { type Gradients, unpackGradient, unpackHessian } from "./gradients.ts";

/** What stays the same while one tree grows. */
export interface SplitRules {
  gradients: Gradients;
  thresholds: number[][];
  /** The columns that this tree may test. */
  columns: number[];
  /** For each column of the table: 1 or -1 where the output may only rise or fall with it, else 0. */
  directions: number[];
  l2: number;
  minChildWeight: number;
}

/** The outputs that monotone splits higher in the tree leave open to a node. */
export interface Bounds {
  lowest: number;
  highest: number;
}

/** A way to divide a node: bins up to `bin` go left. */
export interface BinSplit {
  gain: number;
  column: number;
  bin: number;
  missingLeft: boolean;
  /** The packed gradient sum of the left child. */
  leftSum: number;
}

/** Keeps a step finite where `l2` is 0 and the rows are already fitted. */
const MIN_CURVATURE = 1e-9;

/** Gains below this are rounding error. */
const MIN_GAIN = 1e-6;

/** The Newton step for rows with these sums, kept within the bounds. */
export function newtonStep(gradient: number, hessian: number, l2: number, bounds: Bounds): number {
  return Math.min(bounds.highest, Math.max(bounds.lowest, -gradient / (hessian + l2 + MIN_CURVATURE)));
}

/** The same for a packed sum. */
export function packedStep(sum: number, { gradients, l2 }: SplitRules, bounds: Bounds): number {
  const gradient = unpackGradient(sum) * gradients.gradientUnit;
  return newtonStep(gradient, unpackHessian(sum) * gradients.hessianUnit, l2, bounds);
}

/** Twice the fall in loss that the bounded step brings, to second order. */
function boundedScore(sum: number, rules: SplitRules, bounds: Bounds): number {
  const { gradientUnit, hessianUnit } = rules.gradients;
  const step = packedStep(sum, rules, bounds);
  return (
    -step * (2 * unpackGradient(sum) * gradientUnit + (unpackHessian(sum) * hessianUnit + rules.l2) * step)
  );
}

/** The split of a node that lowers the loss most, if any does. `sum` is the node's packed gradient sum. */
export function bestSplit(
  histogram: Float64Array,
  sum: number,
  bounds: Bounds,
  rules: SplitRules,
): BinSplit | undefined {
  const { gradientUnit, hessianUnit } = rules.gradients;
  // The scan works in rounded units, which spares it a multiplication for each sum.
  const scoreUnit = (gradientUnit * gradientUnit) / hessianUnit;
  const l2 = (rules.l2 + MIN_CURVATURE) / hessianUnit;
  const minHessian = Math.max(1, rules.minChildWeight / hessianUnit);
  const gradient = unpackGradient(sum);
  const hessian = unpackHessian(sum);
  if (hessian < 2 * minHessian) return undefined;

  const unsplitScore = boundedScore(sum, rules, bounds);
  const best: BinSplit = { gain: 0, column: -1, bin: 0, missingLeft: false, leftSum: 0 };
  let scoreToBeat = (unsplitScore + MIN_GAIN) / scoreUnit;

  for (let place = 0; place < rules.columns.length; place++) {
    const column = rules.columns[place];
    const start = place * BIN_COUNT;
    const binCount = rules.thresholds[column].length;
    const missing = histogram[start + MISSING_BIN];
    for (let missingLeft = 0; missingLeft <= Number(missing !== 0); missingLeft++) {
      let leftSum = missingLeft * missing;
      for (let bin = 0; bin < binCount; bin++) {
        const binSum = histogram[start + bin];
        if (binSum === 0) continue;
        leftSum += binSum;
        const leftHessian = unpackHessian(leftSum);
        if (leftHessian < minHessian) continue;
        const rightHessian = hessian - leftHessian;
        if (rightHessian < minHessian) break;
        const leftGradient = unpackGradient(leftSum);
        const rightGradient = gradient - leftGradient;
        const leftCurvature = leftHessian + l2;
        const rightCurvature = rightHessian + l2;
        // The score without bounds, G²/H on each side, multiplied out. Bounds can only lower it.
        const product =
          leftGradient * leftGradient * rightCurvature + rightGradient * rightGradient * leftCurvature;
        if (product <= scoreToBeat * leftCurvature * rightCurvature) continue;

        const score = allowedScore(leftSum, sum - leftSum, rules.directions[column], bounds, rules);
        if (score <= scoreToBeat * scoreUnit) continue;
        scoreToBeat = score / scoreUnit;
        best.gain = score - unsplitScore;
        best.column = column;
        best.bin = bin;
        // Where training saw no missing value, one follows the majority.
        best.missingLeft = missing === 0 ? leftHessian >= rightHessian : missingLeft === 1;
        best.leftSum = leftSum;
      }
    }
  }
  return best.column < 0 ? undefined : best;
}

function allowedScore(
  left: number,
  right: number,
  direction: number,
  bounds: Bounds,
  rules: SplitRules,
): number {
  if (
    direction !== 0 &&
    direction * (packedStep(right, rules, bounds) - packedStep(left, rules, bounds)) < 0
  ) {
    return -Infinity;
  }
  return boundedScore(left, rules, bounds) + boundedScore(right, rules, bounds);
}
