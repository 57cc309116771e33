import { type FeatureTable, StoryseamError } from "@storyseam/core";
import { type BoostingOptions, fitBoosting } from "./boosting/fit.ts";
import { type C45Options, fitC45 } from "./c45/fit.ts";
import { type Classifier, LEARNERS } from "./classifier.ts";
import type { ForestOptions } from "./forest.ts";
import { fitLogistic } from "./logistic/dense.ts";
import type { LogisticOptions } from "./logistic/sparse.ts";

/** A learner and its own options. Any learner takes a seed; those that draw no random numbers ignore it. */
export type FitOptions = { seed?: number } & (
  | ({ learner: "boosting" } & BoostingOptions)
  | ({ learner: "c45" } & C45Options)
  | ({ learner: "forest" } & ForestOptions)
  | ({ learner: "logistic" } & LogisticOptions)
);

/** Trains a classifier on a table with a label, 0 or 1, for each row. */
export async function fit(table: FeatureTable, labels: Uint8Array, options: FitOptions): Promise<Classifier> {
  if (!LEARNERS.includes(options.learner)) {
    throw new StoryseamError(`the learner "${options.learner}" is not one of ${LEARNERS.join(", ")}`);
  }
  switch (options.learner) {
    case "boosting":
      return fitBoosting(table, labels, options);
    case "c45":
      return fitC45(table, labels, options);
    case "forest":
      // Loaded here, so that a program that only predicts never pays for ml-random-forest.
      return (await import("./forest.ts")).fitForest(table, labels, options);
    case "logistic":
      return fitLogistic(table, labels, options);
  }
}
