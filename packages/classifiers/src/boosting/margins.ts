import type { FeatureTable } from "@storyseam/core";
import { columnsByName } from "../training.ts";
import { leftShare, sumTrees, type Tree } from "../tree.ts";

/** Trees whose outputs, with the bias, add up to log-odds. */
export interface BoostedTrees {
  kind: "boosting";
  columns: string[];
  bias: number;
  trees: Tree[];
}

/** One row's margin, taken apart: `base` and the contributions add up to it. */
export interface Explanation {
  /** The margin before any column is read. */
  base: number;
  /** What each column adds, in log-odds, in the order of the classifier's `columns`. */
  contributions: Float64Array;
}

/** Each row's log-odds; for trees fitted on `baseMargins`, what to add to those. */
export function predictMargins(boosted: BoostedTrees, table: FeatureTable): Float64Array {
  const sums = sumTrees(boosted.trees, columnsByName(table, boosted.columns), table.rowCount);
  return sums.map((sum) => boosted.bias + sum);
}

/** Explains rows of a table: each change in the expected output along a decision path is credited to the column tested. */
export function explainer(boosted: BoostedTrees, table: FeatureTable): (row: number) => Explanation {
  const columns = columnsByName(table, boosted.columns);
  const base = boosted.trees.reduce((total, { value }) => total + value[0], boosted.bias);
  return (row) => {
    const contributions = new Float64Array(columns.length);
    for (let index = 0; index < boosted.trees.length; index++)
      credit(contributions, boosted.trees[index], columns, row);
    return { base, contributions };
  };
}

function credit(contributions: Float64Array, tree: Tree, columns: Float32Array[], row: number): void {
  for (let node = 0; tree.left[node] !== 0; ) {
    const column = tree.column[node];
    const child = (tree.left[node] + 1 - leftShare(tree, node, columns[column][row])) | 0;
    contributions[column] += tree.value[child] - tree.value[node];
    node = child;
  }
}
