import { firstAtLeast, runningTotals } from "../sorted.ts";

/** Named features. A name is `family.feature`; reasons and ablations go by the family. */
export type Columns = Record<string, Float32Array>;

export function column(rowCount: number, valueAt: (row: number) => number): Float32Array {
  const values = new Float32Array(rowCount);
  for (let row = 0; row < rowCount; row++) values[row] = valueAt(row);
  return values;
}

/** Each value in standard deviations from the mean of those that are not missing. */
export function zScores(values: Float32Array): Float32Array {
  let count = 0;
  let total = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    count++;
    total += values[row];
    squares += values[row] ** 2;
  }
  const mean = total / count;
  const deviation = Math.sqrt(Math.max(squares / count - mean ** 2, 1e-9));
  return values.map((value) => (value - mean) / deviation);
}

/** The value `offset` rows on; missing past the ends. */
export function shifted(values: Float32Array, offset: number): Float32Array {
  return column(values.length, (row) => values[row + offset] ?? Number.NaN);
}

/** The values at some rows; missing for a row of -1. */
export function atRows(values: ArrayLike<number>, rows: ArrayLike<number>): Float32Array {
  return column(rows.length, (row) => values[rows[row]] ?? Number.NaN);
}

/** Each row's neighbours within some distance: rows `from[row]` up to `to[row]`, the row itself among them. */
export class Neighbourhoods {
  readonly from: Int32Array;
  readonly to: Int32Array;

  /** `places` ascend. */
  constructor(places: ArrayLike<number>, reach: number) {
    this.from = new Int32Array(places.length);
    this.to = new Int32Array(places.length);
    for (let row = 0, from = 0, to = 0; row < places.length; row++) {
      while (places[from] < places[row] - reach) from++;
      while (to < places.length && places[to] <= places[row] + reach) to++;
      this.from[row] = from;
      this.to[row] = to;
    }
  }

  /** The sums over the neighbours on each side, missing values counting as 0. */
  sums(values: Float32Array): { before: Float32Array; after: Float32Array } {
    const totals = runningTotals(values.map((value) => value || 0));
    return {
      before: column(values.length, (row) => totals[row] - totals[this.from[row]]),
      after: column(values.length, (row) => totals[this.to[row]] - totals[row + 1]),
    };
  }

  /** The mean over each neighbourhood. */
  means(values: Float32Array): Float32Array {
    const totals = runningTotals(values.map((value) => value || 0));
    const { from, to } = this;
    return column(values.length, (row) => (totals[to[row]] - totals[from[row]]) / (to[row] - from[row]));
  }

  /** The greatest among the neighbours on each side, or `least` if that is greater. */
  peaks(values: Float32Array, least: number): { before: Float32Array; after: Float32Array } {
    const peak = (from: number, to: number) => {
      let greatest = least;
      for (let row = from; row < to; row++) if (values[row] > greatest) greatest = values[row];
      return greatest;
    };
    return {
      before: column(values.length, (row) => peak(this.from[row], row)),
      after: column(values.length, (row) => peak(row + 1, this.to[row])),
    };
  }
}

/** Each value's rank among them all, as the share that are smaller. */
export function ranks(values: Float32Array): Float32Array {
  const ascending = values.slice().sort();
  return values.map((value) => firstAtLeast(ascending, value) / values.length);
}
