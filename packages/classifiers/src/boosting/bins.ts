import { ABOVE_ALL, thresholdBetween } from "../rounding.ts";

/** Bins for each column, so that a bin fits in a byte. */
export const BIN_COUNT = 256;

/** The last bin holds the missing values. */
export const MISSING_BIN = 255;

const MAX_FINITE_BINS = MISSING_BIN - 1;
const QUANTILE_SAMPLE = 32_768;

/** A table with each value replaced by its bin: the number of the column's thresholds that lie below it. */
export interface BinnedTable {
  thresholds: number[][];
  byColumn: Uint8Array[];
}

/** Bins each column at its quantiles. */
export function binTable(columns: Float32Array[]): BinnedTable {
  const thresholds = columns.map(quantileThresholds);
  return { thresholds, byColumn: columns.map((values, column) => binColumn(values, thresholds[column])) };
}

function quantileThresholds(values: Float32Array): number[] {
  const sorted = finiteSample(values).sort();
  let changesLeft = 0;
  for (let at = 1; at < sorted.length; at++) if (sorted[at] !== sorted[at - 1]) changesLeft++;

  const thresholds: number[] = [];
  let binStart = 0;
  for (let at = 1; at < sorted.length && thresholds.length < MAX_FINITE_BINS - 1; at++) {
    if (sorted[at] === sorted[at - 1]) continue;
    const binsLeft = MAX_FINITE_BINS - thresholds.length;
    // The size is set afresh for each bin, so that one common value does not use up the others' bins.
    const binSize = Math.floor((sorted.length - binStart) / binsLeft);
    const nextValueFillsBin = sorted[at + binSize] === sorted[at];
    // The sign of a change or a difference often matters in itself, so no bin spans 0.
    const crossesZero = sorted[at - 1] < 0 && sorted[at] > 0;
    if (changesLeft < binsLeft || at - binStart >= binSize || nextValueFillsBin || crossesZero) {
      thresholds.push(crossesZero ? 0 : thresholdBetween(sorted[at - 1], sorted[at]));
      binStart = at;
    }
    changesLeft--;
  }
  // The last threshold lets a split part present values from missing ones.
  return [...thresholds, ABOVE_ALL];
}

function finiteSample(values: Float32Array): Float32Array {
  const finite = new Float32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++)
    if (Number.isFinite(values[row])) finite[count++] = values[row];
  if (count <= QUANTILE_SAMPLE) return finite.subarray(0, count);
  // Golden-ratio steps cover the rows evenly and, unlike a fixed stride, fall in with no period in them.
  const step = (Math.sqrt(5) - 1) / 2;
  const sample = new Float32Array(QUANTILE_SAMPLE);
  for (let at = 0; at < sample.length; at++) {
    const turns = at * step;
    sample[at] = finite[Math.floor((turns - Math.floor(turns)) * count)];
  }
  return sample;
}

function binColumn(values: Float32Array, thresholds: number[]): Uint8Array {
  const padded = new Float64Array(BIN_COUNT).fill(Infinity);
  padded.set(thresholds);
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let bin = 0;
    // A binary search without branches, which would be mispredicted half the time.
    for (let step = BIN_COUNT / 2; step > 0; step >>= 1)
      bin += step & -Number(value > padded[bin + step - 1]);
    bins[row] = Number.isNaN(value) ? MISSING_BIN : bin;
  }
  return bins;
}
