import { type Cases, divideCases, leafErrors, type Node } from "./cases.ts";

/** C4.5's confidence level of 25%, and the normal deviate that is exceeded so often. */
const CONFIDENCE = 0.25;
const DEVIATE = 0.6744897501960817;

/** The simpler tree wins unless it is expected to make this many errors more. */
const SIMPLICITY_BONUS = 0.1;

/** A subtree must put right at least this weight of training cases. */
const MIN_CORRECTED = 1e-3;

/** Removes the subtrees that classify their training cases no better than a leaf, and returns the errors left. */
export function collapse(node: Node): number {
  if (node.test) {
    const errors = collapse(node.test.children[0]) + collapse(node.test.children[1]);
    if (errors < leafErrors(node) - MIN_CORRECTED) return errors;
    node.test = undefined;
  }
  return leafErrors(node);
}

/**
 * Error-based pruning (Quinlan 1993, chapter 4). From the leaves up, a subtree gives way to a leaf or to its own
 * larger branch where that is expected to err no more. Returns the expected errors of what remains.
 */
export function prune(node: Node, cases: Cases, columns: Float32Array[], labels: Uint8Array): number {
  const { test } = node;
  node.total = cases.total;
  node.positive = cases.positive;
  const asLeaf = expectedErrors(cases);
  if (!test) return asLeaf;

  const { sides, missingLeft } = divideCases(cases, columns[test.column], test.threshold, labels);
  const [left, right] = test.children;
  test.missingLeft = missingLeft;
  const asTree = prune(left, sides[0], columns, labels) + prune(right, sides[1], columns, labels);
  const larger = left.total > right.total ? left : right;
  const asBranch = errorsIfRaised(larger, cases, columns, labels);
  if (asLeaf <= Math.min(asTree, asBranch) + SIMPLICITY_BONUS) {
    node.test = undefined;
    return asLeaf;
  }
  if (asBranch > asTree + SIMPLICITY_BONUS) {
    node.expectedErrors = asTree;
    return asTree;
  }
  node.test = larger.test;
  return prune(node, cases, columns, labels);
}

function errorsIfRaised(node: Node, cases: Cases, columns: Float32Array[], labels: Uint8Array): number {
  const { test } = node;
  if (!test) return expectedErrors(cases);
  // Most of a deep branch gets none of the added cases. Working it out again would take cubic time.
  const isUnchanged = cases.total === node.total && cases.positive === node.positive;
  if (isUnchanged && node.expectedErrors !== undefined) return node.expectedErrors;
  const { sides } = divideCases(cases, columns[test.column], test.threshold, labels);
  return (
    errorsIfRaised(test.children[0], sides[0], columns, labels) +
    errorsIfRaised(test.children[1], sides[1], columns, labels)
  );
}

function expectedErrors(cases: Cases): number {
  return cases.total === 0 ? 0 : upperErrorLimit(leafErrors(cases), cases.total);
}

/** The upper confidence limit of a binomial count: exact for no errors, and Wilson's from one error on. */
export function upperErrorLimit(errors: number, total: number): number {
  if (errors < 1) {
    const ofNone = total * (1 - CONFIDENCE ** (1 / total));
    return ofNone + errors * (upperErrorLimit(1, total) - ofNone);
  }
  if (errors + 0.5 >= total) return Math.max(errors, total);
  const corrected = errors + 0.5;
  const square = DEVIATE * DEVIATE;
  const margin = DEVIATE * Math.sqrt(corrected * (1 - corrected / total) + square / 4);
  return (total * (corrected + square / 2 + margin)) / (total + square);
}
