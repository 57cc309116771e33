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
  /** What each of the classifier's columns adds, in log-odds. */
  contributions: Record<string, number>;
}

/** Each row's log-odds; for trees fitted on `baseMargins`, what to add to those. */
export function predictMargins(boosted: BoostedTrees, table: FeatureTable): Float64Array {
  const sums = sumTrees(boosted.trees, columnsByName(table, boosted.columns), table.rowCount);
  return sums.map((sum) => boosted.bias + sum);
}

/** Credits each change in the expected output along a row's decision paths to the column that was tested. */
export function explain(boosted: BoostedTrees, table: FeatureTable, row: number): Explanation {
  const columns = columnsByName(table, boosted.columns);
  const credit = new Float64Array(columns.length);
  let base = boosted.bias;
  for (const tree of boosted.trees) {
    base += tree.value[0];
    for (let node = 0; tree.left[node] !== 0; ) {
      const column = tree.column[node];
      const child = tree.left[node] + 1 - leftShare(tree, node, columns[column][row]);
      credit[column] += tree.value[child] - tree.value[node];
      node = child;
    }
  }
  return { base, contributions: Object.fromEntries(boosted.columns.map((name, at) => [name, credit[at]])) };
}
