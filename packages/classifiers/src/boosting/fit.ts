import { type FeatureTable, type Random, seededRandom, shuffled } from "@storyseam/core";
import { logit } from "../log-odds.ts";
import { rounded } from "../rounding.ts";
import {
  checkedMargins,
  columnsByName,
  positiveRate,
  rowWeights,
  type TrainingOptions,
} from "../training.ts";
import type { Tree } from "../tree.ts";
import { binTable } from "./bins.ts";
import { Gradients } from "./gradients.ts";
import { type RowSample, TreeGrower } from "./grower.ts";
import type { BoostedTrees } from "./margins.ts";

/** Options of gradient boosting. */
export interface BoostingOptions extends TrainingOptions {
  /** 0 by default. */
  seed?: number;
  /** 100 by default. */
  treeCount?: number;
  /** How much of each tree's output is kept. 0.1 by default. */
  learningRate?: number;
  /** 31 by default. */
  maxLeaves?: number;
  /** The most tests on a path from the root. No limit by default. */
  maxDepth?: number;
  /** The penalty on squared leaf values. 1 by default. */
  l2?: number;
  /** The least sum of weight × p × (1 − p) over a leaf's rows. 1 by default. */
  minChildWeight?: number;
  /** The share of rows that each tree learns from. 1 by default. */
  rowShare?: number;
  /** The share of columns that each tree may test. 1 by default. */
  columnShare?: number;
  /** Columns with which the probability may only rise (1) or fall (-1). Names that the table lacks are ignored. */
  monotone?: Record<string, 1 | -1>;
  /** Each row's log-odds under another model. The classifier then holds only what is to be added to them. */
  baseMargins?: ArrayLike<number>;
}

/** Histogram gradient boosting with the logistic loss. Each split learns which way missing values go. */
export function fitBoosting(
  table: FeatureTable,
  labels: Uint8Array,
  options: BoostingOptions = {},
): BoostedTrees {
  const { seed = 0, treeCount = 100, learningRate = 0.1, maxLeaves = 31, maxDepth = Infinity } = options;
  const { l2 = 1, minChildWeight = 1, rowShare = 1, columnShare = 1, monotone = {}, baseMargins } = options;
  const { rowCount } = table;
  const names = Object.keys(table.columns);
  const weights = rowWeights(rowCount, labels, options);
  const bias = baseMargins ? 0 : rounded(logit(positiveRate(labels, weights)));
  const margins = baseMargins ? checkedMargins(baseMargins, rowCount) : new Float64Array(rowCount).fill(bias);

  const random = seededRandom(seed);
  const binned = binTable(columnsByName(table, names));
  const gradients = new Gradients(labels, weights, random);
  const grower = new TreeGrower(binned, margins, { maxLeaves, maxDepth, learningRate });
  const directions = names.map((name) => (Object.hasOwn(monotone, name) ? monotone[name] : 0));
  const rules = { gradients, thresholds: binned.thresholds, directions, l2, minChildWeight };
  const allColumns = [...names.keys()];
  const rows = new Int32Array(rowCount);

  const trees: Tree[] = [];
  while (trees.length < treeCount) {
    const sample = sampleRows(rows, rowShare, random);
    const columns =
      columnShare >= 1
        ? allColumns
        : shuffled(allColumns, random).slice(0, Math.ceil(columnShare * names.length));
    gradients.update(margins, sample.sampled);
    trees.push(grower.grow(sample, { ...rules, columns }));
  }
  return { kind: "boosting", columns: names, bias, trees };
}

/** Fills `rows` with the sampled rows from the front and the others from the back. */
function sampleRows(rows: Int32Array, share: number, random: Random): RowSample {
  let front = 0;
  let back = rows.length;
  for (let row = 0; row < rows.length; row++) {
    // Writing to both ends spares a branch that would be mispredicted.
    const isSampled = share >= 1 ? 1 : Number(random() < share);
    rows[front] = row;
    rows[back - 1] = row;
    front += isSampled;
    back += isSampled - 1;
  }
  return { sampled: rows.subarray(0, front), unsampled: rows.subarray(front).reverse() };
}
