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
const BLOCK_ROWS = 512;

/** The sum of the trees' outputs for each row. */
export function sumTrees(trees: Tree[], columns: Float32Array[], rowCount: number): Float64Array {
  const sums = new Float64Array(rowCount);
  const block = new Float32Array(BLOCK_ROWS * columns.length);
  const packed = trees.map(pack);
  for (let first = 0; first < rowCount; first += BLOCK_ROWS) {
    const blockSums = sums.subarray(first, first + BLOCK_ROWS);
    columns.forEach((values, column) => {
      block.set(values.subarray(first, first + BLOCK_ROWS), column * BLOCK_ROWS);
    });
    for (const tree of packed) addOutputs(tree, block, blockSums);
  }
  return sums;
}

/** Typed arrays give the walk one element type, whatever numbers a tree happens to hold. */
function pack(tree: Tree) {
  return {
    left: new Int32Array(tree.left),
    columnStart: new Int32Array(tree.column).map((column) => column * BLOCK_ROWS),
    threshold: new Float64Array(tree.threshold),
    missingLeft: new Float64Array(tree.missingLeft),
    value: new Float64Array(tree.value),
    pendingNodes: new Int32Array(tree.left.length),
    pendingShares: new Float64Array(tree.left.length),
  };
}

function addOutputs(tree: ReturnType<typeof pack>, block: Float32Array, sums: Float64Array): void {
  const { left, columnStart, threshold, missingLeft, value, pendingNodes, pendingShares } = tree;
  for (let row = 0; row < sums.length; row++) {
    let node = 0;
    let share = 1;
    let pending = 0;
    for (;;) {
      const child = left[node];
      if (child === 0) {
        sums[row] += share * value[node];
        if (pending === 0) break;
        node = pendingNodes[--pending];
        share = pendingShares[pending];
        continue;
      }
      const tested = block[columnStart[node] + row];
      if (!Number.isNaN(tested)) {
        node = child + Number(tested > threshold[node]);
      } else if (missingLeft[node] === 0) {
        node = child + 1;
      } else {
        if (missingLeft[node] < 1) {
          pendingNodes[pending] = child + 1;
          pendingShares[pending++] = share * (1 - missingLeft[node]);
          share *= missingLeft[node];
        }
        node = child;
      }
    }
  }
}
