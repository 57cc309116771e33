import { type FeatureTable, type Random, seededRandom } from "@storyseam/core";
import { RandomForestClassifier } from "ml-random-forest";
import type { RandomForest } from "./classifier.ts";
import { rounded, thresholdBetween } from "./rounding.ts";
import { columnsByName, positiveRate, rowWeights, type TrainingOptions } from "./training.ts";
import { leftShare, singleLeaf, splitLeaf, type Tree } from "./tree.ts";

/** Options of the random forest. */
export interface ForestOptions extends TrainingOptions {
  /** 0 by default. */
  seed?: number;
  /** 100 by default. */
  treeCount?: number;
}

/** What ml-random-forest's trees are made of. Values below `splitValue` go left. */
interface LibraryNode {
  splitColumn: number;
  splitValue: number;
  left?: LibraryNode;
  right?: LibraryNode;
}

/** The library's time grows with the square of the rows, so a tree learns its tests from this many of a class. */
const ROWS_PER_CLASS = 150;

/** The library knows no missing value, so one stands beyond all others: below in some trees, above in the rest. */
const FAR = 1e38;

/**
 * A random forest. ml-random-forest chooses each tree's tests, on some of the columns and a small bootstrap sample
 * of each class. The outputs then come from all the rows, so that they are probabilities at the true rate.
 */
export function fitForest(table: FeatureTable, labels: Uint8Array, options: ForestOptions): RandomForest {
  const { seed = 0, treeCount = 100 } = options;
  const names = Object.keys(table.columns);
  const columns = columnsByName(table, names);
  const weights = rowWeights(table.rowCount, labels, options);
  const random = seededRandom(seed);
  const classes = [0, 1].map((label) =>
    [...labels.keys()].filter((row) => labels[row] === label && weights[row] > 0),
  );
  const canSplit = columns.length > 0 && classes.every((rows) => rows.length > 0);
  const trees = Array.from({ length: canSplit ? Math.max(1, treeCount) : 1 }, (_, at) => {
    const sample = classes.flatMap((rows) =>
      rows.slice(0, ROWS_PER_CLASS).map(() => rows[Math.floor(random() * rows.length)]),
    );
    const tree = canSplit ? chooseTests(columns, labels, sample, at % 2 ? FAR : -FAR, random) : singleLeaf();
    setOutputs(tree, columns, labels, weights);
    return tree;
  });
  return { kind: "forest", columns: names, trees };
}

function chooseTests(
  columns: Float32Array[],
  labels: Uint8Array,
  sample: number[],
  missing: number,
  random: Random,
): Tree {
  const filled = (value: number) => (Number.isNaN(value) ? missing : Math.max(-FAR, Math.min(FAR, value)));
  const matrix = sample.map((row) => columns.map((values) => filled(values[row])));
  const forest = new RandomForestClassifier({
    nEstimators: 1,
    // The library draws columns for a tree and not for each test, so a tree gets twice the usual square root.
    maxFeatures: Math.min(columns.length, Math.ceil(2 * Math.sqrt(columns.length))),
    replacement: false,
    useSampleBagging: false,
    noOOB: true,
    seed: Math.floor(random() * 2 ** 31),
  });
  forest.train(
    matrix,
    sample.map((row) => labels[row]),
  );
  const { indexes, estimators } = forest.toJSON().baseModel;

  const tree = singleLeaf();
  const nodes = [{ source: (estimators[0] as { root: LibraryNode }).root, rows: matrix }];
  for (const [at, { source, rows }] of nodes.entries()) {
    if (!source.left || !source.right) continue;
    const column = indexes[0][source.splitColumn];
    const below = rows.filter((row) => row[column] < source.splitValue);
    const above = rows.filter((row) => row[column] >= source.splitValue);
    const threshold = thresholdBetween(
      Math.max(...below.map((row) => row[column])),
      Math.min(...above.map((row) => row[column])),
    );
    splitLeaf(tree, at, { column, threshold, missingLeft: Number(missing < 0) });
    nodes.push({ source: source.left, rows: below }, { source: source.right, rows: above });
  }
  return tree;
}

/** A node's output is its share of positives, drawn towards its parent's by the weight of one row. */
function setOutputs(tree: Tree, columns: Float32Array[], labels: Uint8Array, weights: Float64Array): void {
  const { left, column, value } = tree;
  const totals = new Float64Array(left.length);
  const positives = new Float64Array(left.length);
  for (let row = 0; row < labels.length; row++) {
    for (let node = 0; left[node] !== 0; ) {
      node = left[node] + 1 - leftShare(tree, node, columns[column[node]][row]);
      totals[node] += weights[row];
      positives[node] += weights[row] * labels[row];
    }
  }
  value[0] = rounded(positiveRate(labels, weights));
  left.forEach((first, parent) => {
    if (first === 0) return;
    for (const child of [first, first + 1]) {
      value[child] = rounded((positives[child] + value[parent]) / (totals[child] + 1));
    }
  });
}
