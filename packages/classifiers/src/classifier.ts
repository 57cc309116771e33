import type { FeatureTable } from "@storyseam/core";
import { type BoostedTrees, predictMargins } from "./boosting/margins.ts";
import { mixLeaves } from "./c45/predict.ts";
import { sigmoid } from "./log-odds.ts";
import { type LogisticRegression, predictLogistic } from "./logistic/dense.ts";
import { columnsByName } from "./training.ts";
import { sumTrees, type Tree } from "./tree.ts";

/** The names that `fit` takes as `learner`. */
export const LEARNERS = ["boosting", "c45", "forest", "logistic"] as const;

/** A way to train a classifier. */
export type Learner = (typeof LEARNERS)[number];

/** A C4.5 tree. A node's value is the share of positives among its training rows. */
export interface DecisionTree {
  kind: "c45";
  columns: string[];
  tree: Tree;
  /** The weight of the training rows that reach each node. */
  coverage: number[];
}

/** Trees whose outputs, each a probability, are averaged. */
export interface RandomForest {
  kind: "forest";
  columns: string[];
  trees: Tree[];
}

/** A trained classifier: a plain value that predicts the same after a trip through JSON. */
export type Classifier = BoostedTrees | DecisionTree | RandomForest | LogisticRegression;

/** Each row's probability of label 1. Columns are found by name; one that the table lacks is all missing. */
export function predict(classifier: Classifier, table: FeatureTable): Float64Array {
  switch (classifier.kind) {
    case "boosting":
      return predictMargins(classifier, table).map(sigmoid);
    case "c45":
      return mixLeaves(classifier.tree, columnsByName(table, classifier.columns), table.rowCount);
    case "forest":
      return sumTrees(classifier.trees, columnsByName(table, classifier.columns), table.rowCount).map(
        (sum) => sum / classifier.trees.length,
      );
    case "logistic":
      return predictLogistic(classifier, table);
  }
}
