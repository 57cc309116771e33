import { BIN_COUNT, type BinnedTable } from "./bins.ts";

/** A histogram holds the packed gradient sum of a node's rows at `column * BIN_COUNT + bin`. */
export function emptyHistogram(table: BinnedTable): Float64Array {
  return new Float64Array(table.wordsPerRow * 4 * BIN_COUNT);
}

/** Overwrites the histogram with that of the rows. Most of the time of training is spent here. */
export function fillHistogram(
  histogram: Float64Array,
  { byRow, wordsPerRow }: BinnedTable,
  packed: Float64Array,
  rows: Int32Array,
): void {
  histogram.fill(0);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const value = packed[row];
    // `| 0` spares the overflow checks. The literals are multiples of BIN_COUNT, which an import would not inline.
    const end = Math.imul(row + 1, wordsPerRow);
    for (let word = (end - wordsPerRow) | 0, start = 0; word < end; word++, start = (start + 1024) | 0) {
      const bins = byRow[word];
      histogram[start | (bins & 255)] += value;
      histogram[start | 256 | ((bins >> 8) & 255)] += value;
      histogram[start | 512 | ((bins >> 16) & 255)] += value;
      histogram[start | 768 | (bins >>> 24)] += value;
    }
  }
}

/** Turns a parent's histogram into one child's, given the other child's. */
export function subtractHistogram(parent: Float64Array, child: Float64Array): void {
  for (let at = 0; at < parent.length; at++) parent[at] -= child[at];
}
