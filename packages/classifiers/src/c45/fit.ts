import type { FeatureTable } from "@storyseam/core";
import type { DecisionTree } from "../classifier.ts";
import { rounded } from "../rounding.ts";
import { columnsByName, rowWeights, type TrainingOptions } from "../training.ts";
import { singleLeaf, splitLeaf } from "../tree.ts";
import { weighCases } from "./cases.ts";
import { growTree } from "./grow.ts";
import { collapse, prune } from "./prune.ts";

/** Options of C4.5. */
export interface C45Options extends TrainingOptions {
  /** The least weight of rows on each side of a test. 2 by default. */
  minLeafWeight?: number;
}

/** Quinlan's C4.5, release 8, for numeric columns. It draws no random numbers. */
export function fitC45(table: FeatureTable, labels: Uint8Array, options: C45Options = {}): DecisionTree {
  const names = Object.keys(table.columns);
  const columns = columnsByName(table, names);
  const weights = rowWeights(table.rowCount, labels, options);
  const rows = new Int32Array(table.rowCount).map((_, row) => row).filter((row) => weights[row] > 0);
  const cases = weighCases(
    rows,
    weights.filter((weight) => weight > 0),
    labels,
  );
  const root = growTree(columns, labels, cases, options.minLeafWeight ?? 2);
  collapse(root);
  prune(root, cases, columns, labels);

  const tree = singleLeaf();
  const nodes = [root];
  for (const [at, { total, positive, test }] of nodes.entries()) {
    tree.value[at] = total > 0 ? rounded(positive / total) : 0.5;
    if (!test) continue;
    splitLeaf(tree, at, { ...test, missingLeft: rounded(test.missingLeft) });
    nodes.push(...test.children);
  }
  return { kind: "c45", columns: names, tree, coverage: nodes.map(({ total }) => rounded(total)) };
}
