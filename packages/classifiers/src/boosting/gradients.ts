import type { Random } from "@storyseam/core";
import { sigmoid } from "../log-odds.ts";

/**
 * A row's gradient and hessian are rounded at random to whole numbers and packed into one double, as
 * gradient × 2^26 + hessian. A histogram then takes one addition for each value instead of two, and its sums
 * and differences are exact. Rounding steers only the choice of splits: leaf values use the exact numbers.
 * See Shi et al. 2022, "Quantized training of gradient boosting decision trees".
 */
const HESSIAN_RANGE = 2 ** 26;

/** What the rounded magnitudes add up to. The other half of the range is room for rounding up. */
const SCALED_TOTAL = HESSIAN_RANGE / 2;

/** The rounded gradient in a packed sum. */
export function unpackGradient(packed: number): number {
  return Math.floor(packed * (1 / HESSIAN_RANGE));
}

/** The rounded hessian in a packed sum. */
export function unpackHessian(packed: number): number {
  return packed - unpackGradient(packed) * HESSIAN_RANGE;
}

/** The derivatives of the weighted logistic loss at each row's margin. */
export class Gradients {
  readonly gradient: Float64Array;
  readonly hessian: Float64Array;
  readonly packed: Float64Array;
  /** The packed sum over the rows last updated. */
  packedTotal = 0;
  /** What a rounded gradient of 1 stands for. */
  gradientUnit = 1;
  /** What a rounded hessian of 1 stands for. */
  hessianUnit = 1;
  private readonly labels: Uint8Array;
  private readonly weights: Float64Array;
  private readonly dither: Float64Array;
  private readonly random: Random;

  constructor(labels: Uint8Array, weights: Float64Array, random: Random) {
    this.labels = labels;
    this.weights = weights;
    this.random = random;
    this.gradient = new Float64Array(labels.length);
    this.hessian = new Float64Array(labels.length);
    this.packed = new Float64Array(labels.length);
    this.dither = new Float64Array(2 * labels.length).map(random);
  }

  /** Recomputes the given rows. */
  update(margins: Float64Array, rows: Int32Array): void {
    const { gradient, hessian, labels, weights } = this;
    let gradientTotal = 0;
    let hessianTotal = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const probability = sigmoid(margins[row]);
      gradient[row] = weights[row] * (probability - labels[row]);
      hessian[row] = weights[row] * probability * (1 - probability);
      gradientTotal += Math.abs(gradient[row]);
      hessianTotal += hessian[row];
    }
    this.gradientUnit = gradientTotal / SCALED_TOTAL || 1;
    this.hessianUnit = hessianTotal / SCALED_TOTAL || 1;
    this.pack(rows);
  }

  private pack(rows: Int32Array): void {
    const { gradient, hessian, packed, dither, gradientUnit, hessianUnit } = this;
    // Reading stored random numbers from a new offset is far cheaper than drawing fresh ones for each tree.
    const offset = Math.floor(this.random() * packed.length);
    let total = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const noise = dither[offset + at];
      packed[row] =
        Math.floor(gradient[row] / gradientUnit + noise) * HESSIAN_RANGE +
        Math.floor(hessian[row] / hessianUnit + noise);
      total += packed[row];
    }
    this.packedTotal = total;
  }
}
