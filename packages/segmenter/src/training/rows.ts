import { type FeatureTable, seededRandom } from "@storyseam/core";
import type { Columns } from "../features/columns.ts";
import { sum } from "../sorted.ts";
import type { Labels } from "./labels.ts";

/** Some of an example's rows, with weights that make up for the rest. */
export interface Sample {
  rows: number[];
  labels: number[];
  weights: number[];
}

/** Keeps every boundary and, of the other rows, at most about `othersPerBoundary` for each. */
export function sampleRows(all: readonly Labels[], othersPerBoundary: number, seed: number): Sample[] {
  const random = seededRandom(seed);
  const rowCount = all.reduce((count, { labels }) => count + labels.length, 0);
  const boundaryCount = all.reduce(
    (count, { labels }) => labels.reduce((total, label) => total + label, count),
    0,
  );
  // Sampling saves time, which a small corpus has no need to save.
  const share = Math.min(1, Math.max(othersPerBoundary * boundaryCount, 60_000) / rowCount);
  return all.map(({ labels, weights }) => {
    const rows = [...labels.keys()].filter((row) => weights[row] > 0 && (labels[row] || random() < share));
    return {
      rows,
      labels: rows.map((row) => labels[row]),
      weights: rows.map((row) => (labels[row] ? weights[row] : weights[row] / share)),
    };
  });
}

/** How many boundaries the samples hold, by weight. */
export function boundaryWeight(samples: readonly Sample[]): number {
  return sum(samples.map(({ labels, weights }) => sum(weights.filter((_, row) => labels[row]))));
}

/** The sampled rows of many tables as one. A column that a table lacks is missing in its rows. */
export function stack(
  tables: readonly Columns[],
  samples: readonly Sample[],
): Labels & { table: FeatureTable } {
  const rowCount = samples.reduce((count, { rows }) => count + rows.length, 0);
  const columns: Columns = {};
  let first = 0;
  for (const [index, { rows }] of samples.entries()) {
    for (const [name, values] of Object.entries(tables[index])) {
      columns[name] ??= new Float32Array(rowCount).fill(Number.NaN);
      const stacked = columns[name];
      for (let row = 0; row < rows.length; row++) stacked[first + row] = values[rows[row]];
    }
    first += rows.length;
  }
  return {
    table: { rowCount, columns },
    labels: Uint8Array.from(samples.flatMap(({ labels }) => labels)),
    weights: Float32Array.from(samples.flatMap(({ weights }) => weights)),
  };
}

export const FOLD_COUNT = 4;

/** Folds are runs of neighbours, since episodes of one show tend to sort together and must not vouch for each other. */
export function foldOf(index: number, count: number): number {
  return Math.floor((index * FOLD_COUNT) / count);
}
