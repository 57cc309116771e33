import type { FeatureTable } from "@storyseam/core";
import { type BoostingOptions, fitBoosting } from "./boosting/fit.ts";
import type { Classifier } from "./classifier.ts";
import { fitLogistic } from "./logistic/dense.ts";
import type { LogisticOptions } from "./logistic/sparse.ts";

/** A learner and its own options. Any learner takes a seed; those that draw no random numbers ignore it. */
export type FitOptions = { seed?: number } & (
  | ({ learner: "boosting" } & BoostingOptions)
  | ({ learner: "logistic" } & LogisticOptions)
);

/** Trains a classifier on a table with a label, 0 or 1, for each row. */
export function fit(table: FeatureTable, labels: Uint8Array, options: FitOptions): Classifier {
  switch (options.learner) {
    case "boosting":
      return fitBoosting(table, labels, options);
    case "logistic":
      return fitLogistic(table, labels, options);
  }
}
