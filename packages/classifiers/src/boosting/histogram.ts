import { BIN_COUNT } from "./bins.ts";

/** Columns that are counted in one pass over the rows: two words of four bins. */
const GROUP = 8;

/** One group's sums. They fit the fastest cache, and as a constant they are read with no bounds checks. */
const groupSums = new Float64Array(GROUP * BIN_COUNT);

/**
 * Builds histograms over the columns that one tree may test. A histogram holds the packed gradient sum of a node's
 * rows at `place * BIN_COUNT + bin`, where `place` is the column's place among those.
 */
export class HistogramBuilder {
  private readonly byColumn: Uint8Array[];
  private readonly gathered: Float64Array;
  private readonly histograms: Float64Array[] = [];
  private readonly words: Int32Array[] = [];
  private columns: number[] = [];

  constructor(byColumn: Uint8Array[], rowCount: number) {
    this.byColumn = byColumn;
    this.gathered = new Float64Array(rowCount);
  }

  /** Chooses the columns: as many each time. */
  select(columns: number[]): void {
    if (columns === this.columns) return;
    this.columns = columns;
    for (let word = 0; word < 2 * Math.ceil(columns.length / GROUP); word++) {
      this.words[word] ??= new Int32Array(this.gathered.length);
      // The last group is filled up with the last column.
      const bins = [0, 1, 2, 3].map(
        (at) => this.byColumn[columns[Math.min(4 * word + at, columns.length - 1)]],
      );
      packWords(this.words[word], bins);
    }
  }

  /** The histogram of the rows. It overwrites the last one that was built in the same slot. */
  build(rows: Int32Array, packed: Float64Array, slot: number): Float64Array {
    const { words, gathered } = this;
    this.histograms[slot] ??= new Float64Array(4 * words.length * BIN_COUNT);
    for (let at = 0; at < rows.length; at++) gathered[at] = packed[rows[at]];
    for (let word = 0; word < words.length; word += 2) {
      sumGroup(words[word], words[word + 1], rows, gathered);
      this.histograms[slot].set(groupSums, 4 * word * BIN_COUNT);
    }
    return this.histograms[slot];
  }
}

function packWords(words: Int32Array, [a, b, c, d]: Uint8Array[]): void {
  for (let row = 0; row < words.length; row++) {
    words[row] = a[row] | (b[row] << 8) | (c[row] << 16) | (d[row] << 24);
  }
}

/** Most of the time of training is spent here. */
function sumGroup(first: Int32Array, second: Int32Array, rows: Int32Array, values: Float64Array): void {
  const sums = groupSums;
  sums.fill(0);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const value = values[at];
    const low = first[row];
    const high = second[row];
    // The literals are multiples of BIN_COUNT, which an import would not inline.
    sums[low & 255] += value;
    sums[256 | ((low >> 8) & 255)] += value;
    sums[512 | ((low >> 16) & 255)] += value;
    sums[768 | (low >>> 24)] += value;
    sums[1024 | (high & 255)] += value;
    sums[1280 | ((high >> 8) & 255)] += value;
    sums[1536 | ((high >> 16) & 255)] += value;
    sums[1792 | (high >>> 24)] += value;
  }
}

/** Turns a parent's histogram into one child's, given the other child's. */
export function subtractHistogram(parent: Float64Array, child: Float64Array): void {
  for (let at = 0; at < parent.length; at++) parent[at] -= child[at];
}
