/** A binary decision tree as parallel arrays with an entry for each node. Node 0 is the root. */
export interface Tree {
  /** The left child, which comes after its parent; the right child is the next node. 0 at a leaf. */
  left: number[];
  /** The tested column, as an index into the classifier's `columns`. */
  column: number[];
  /** A value up to and including this goes left. */
  threshold: number[];
  /** How much of a row with a missing value goes left, from 0 to 1. The rest goes right. */
  missingLeft: number[];
  /** The output at a leaf; elsewhere, the mean output below. */
  value: number[];
}

/** A test that divides a node's rows in two. */
export interface Split {
  column: number;
  threshold: number;
  missingLeft: number;
}

/** A tree of one leaf. */
export function singleLeaf(): Tree {
  return { left: [0], column: [0], threshold: [0], missingLeft: [0], value: [0] };
}

/** Gives a leaf two children, and returns the left one. */
export function splitLeaf(tree: Tree, node: number, split: Split): number {
  const left = tree.left.length;
  for (const field of [tree.left, tree.column, tree.threshold, tree.missingLeft, tree.value])
    field.push(0, 0);
  tree.left[node] = left;
  tree.column[node] = split.column;
  tree.threshold[node] = split.threshold;
  tree.missingLeft[node] = split.missingLeft;
  return left;
}

/** How much of a row with this value goes to the node's left child. */
export function leftShare(tree: Tree, node: number, value: number): number {
  if (Number.isNaN(value)) return tree.missingLeft[node];
  return value <= tree.threshold[node] ? 1 : 0;
}

/** Few enough rows that their values stay in the cache while every tree reads them. */
const BLOCK_ROWS = 2048;

/**
 * Three lists of a block's rows: the root's, which stays in order, and two that the levels below take in turn.
 * As a constant, it is read without looking up its place and length.
 */
const lists = new Int32Array(3 * BLOCK_ROWS);

/**
 * The sum of the trees' outputs for each row, where each test sends all of a missing value one way. Rows go down
 * a tree together, in loops that have no branch to mispredict and are small enough to be compiled early.
 */
export function sumTrees(trees: Tree[], columns: Float32Array[], rowCount: number): Float64Array {
  const sums = new Float64Array(rowCount);
  const mostNodes = trees.reduce((most, tree) => Math.max(most, tree.left.length), 0);
  const starts = new Int32Array(mostNodes);
  const counts = new Int32Array(mostNodes);
  for (let first = 0; first < rowCount; first += BLOCK_ROWS) {
    counts[0] = Math.min(BLOCK_ROWS, rowCount - first);
    for (let at = 0; at < counts[0]; at++) lists[at] = first + at;
    for (const { left, column, threshold, missingLeft, value } of trees) {
      for (let node = 0; node < left.length; node++) {
        const child = left[node];
        const from = starts[node];
        const count = counts[node];
        if (child === 0) {
          addToRows(sums, lists, from, count, value[node]);
          continue;
        }
        const to = from < 2 * BLOCK_ROWS ? from + BLOCK_ROWS : from - BLOCK_ROWS;
        const values = columns[column[node]];
        const middle = divideRows(from, to, count, values, threshold[node], missingLeft[node]);
        starts[child] = to;
        counts[child] = middle - to;
        starts[child + 1] = middle;
        counts[child + 1] = to + count - middle;
      }
    }
  }
  return sums;
}

/** Copies rows to a new place, those that go left first, and returns where the others begin. */
function divideRows(
  from: number,
  to: number,
  count: number,
  values: Float32Array,
  threshold: number,
  missingLeft: number,
): number {
  const rows = lists;
  let front = to;
  let back = to + count - 1;
  // `| 0` spares the overflow checks.
  for (let at = from, end = from + count; at < end; at++) {
    const row = rows[at];
    const value = values[row];
    // biome-ignore lint/suspicious/noSelfCompare: a call of Number.isNaN is slow until the loop is compiled
    const goesLeft = +(value <= threshold) | (+(value !== value) & missingLeft);
    rows[front] = row;
    rows[back] = row;
    front = (front + goesLeft) | 0;
    back = (back + goesLeft - 1) | 0;
  }
  return front;
}

/** Adds an amount to the sums of `count` rows, listed from `from` on. */
export function addToRows(
  sums: Float64Array,
  rows: Int32Array,
  from: number,
  count: number,
  amount: number,
): void {
  for (let at = from; at < from + count; at++) sums[rows[at]] += amount;
}
