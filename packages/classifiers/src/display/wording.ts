import type { DecisionTree } from "../classifier.ts";

/** How a tree is shown. */
export interface TreeDisplayOptions {
  /** The names of labels 0 and 1. "no" and "yes" by default. */
  labels?: readonly [string, string];
  /** How many levels of tests to show. All by default. */
  depth?: number;
}

/** What a node predicts, and on what grounds. */
export interface Verdict {
  label: 0 | 1;
  /** The weight of the training rows that reach the node. A row with a missing value counts in part. */
  coverage: number;
  /** The share of them that have the label. */
  precision: number;
}

/** The verdict at a node, were it a leaf. */
export function verdict({ tree, coverage }: DecisionTree, node: number): Verdict {
  const label = tree.value[node] > 0.5 ? 1 : 0;
  return { label, coverage: coverage[node], precision: label ? tree.value[node] : 1 - tree.value[node] };
}

/** A node's verdict in words. A test that is hidden for its depth is marked with an ellipsis. */
export function verdictWords(
  fitted: DecisionTree,
  node: number,
  options: TreeDisplayOptions,
): { name: string; support: string } {
  const { labels = ["no", "yes"] } = options;
  const { label, coverage, precision } = verdict(fitted, node);
  return {
    name: fitted.tree.left[node] === 0 ? labels[label] : `${labels[label]} …`,
    support: `${Math.round(100 * precision)}% of ${Number(coverage.toFixed(1))}`,
  };
}

/** What leads to a node's left and right child. */
export function branchWords({ tree }: DecisionTree, node: number): [string, string] {
  return [`≤ ${tree.threshold[node]}`, `> ${tree.threshold[node]}`];
}

/** Whether a node at this level, the root's being 0, is shown as a test. */
export function showsTest(
  { tree }: DecisionTree,
  node: number,
  level: number,
  options: TreeDisplayOptions,
): boolean {
  return tree.left[node] !== 0 && level < (options.depth ?? Infinity);
}
