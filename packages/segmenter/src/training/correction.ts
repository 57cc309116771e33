import { type BoostedTrees, fitBoosting, predictMargins, sigmoid } from "@storyseam/classifiers";
import type { Columns } from "../features/columns.ts";
import { FOLD_COUNT, foldOf, type Sample, stack } from "./rows.ts";

/** One recording's features, and the log-odds that are to be corrected. */
export interface Correctable {
  columns: Columns;
  sample: Sample;
  logOdds: Float64Array;
}

/** A show that the model already suits needs no trees, and one unlike its corpora needs many. */
const TREE_COUNTS = [0, 25, 75, 200];
/** With one recording, nothing can be held out. */
const UNCHECKED_TREE_COUNT = 25;

/** Trees that correct the log-odds: as many as help the recordings that are held out in turn. */
export function fitCorrection(recordings: readonly Correctable[], seed: number): BoostedTrees {
  if (recordings.length < 2) return fitTrees(recordings, UNCHECKED_TREE_COUNT, seed);
  const losses = TREE_COUNTS.map(() => 0);
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const heldOut = recordings.filter((_, index) => foldOf(index, recordings.length) === fold);
    if (heldOut.length === 0) continue;
    const rest = recordings.filter((recording) => !heldOut.includes(recording));
    const all = fitTrees(rest, Math.max(...TREE_COUNTS), seed);
    const rows = rowsOf(heldOut);
    for (const [index, count] of TREE_COUNTS.entries())
      losses[index] += logLoss(rows, { ...all, trees: all.trees.slice(0, count) });
  }
  return fitTrees(recordings, TREE_COUNTS[losses.indexOf(Math.min(...losses))], seed);
}

function rowsOf(recordings: readonly Correctable[]) {
  return {
    ...stack(
      recordings.map(({ columns }) => columns),
      recordings.map(({ sample }) => sample),
    ),
    baseMargins: recordings.flatMap(({ sample, logOdds }) => sample.rows.map((row) => logOdds[row])),
  };
}

function fitTrees(recordings: readonly Correctable[], treeCount: number, seed: number): BoostedTrees {
  const { table, labels, ...given } = rowsOf(recordings);
  return fitBoosting(table, labels, {
    ...given,
    seed,
    treeCount,
    learningRate: 0.04,
    maxLeaves: 4,
    minChildWeight: 1,
    l2: 10,
    rowShare: 0.7,
    columnShare: 0.3,
  });
}

function logLoss(
  { table, labels, weights, baseMargins }: ReturnType<typeof rowsOf>,
  trees: BoostedTrees,
): number {
  return predictMargins(trees, table).reduce(
    (loss, margin, row) =>
      loss - weights[row] * Math.log(sigmoid((labels[row] ? 1 : -1) * (baseMargins[row] + margin))),
    0,
  );
}
