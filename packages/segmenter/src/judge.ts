import { type Classifier, logit, predict, predictMargins, predictSequence } from "@storyseam/classifiers";
import type { FeatureTable } from "@storyseam/core";
import type { Judge } from "./model/model.ts";
import { mixLogOdds } from "./rate.ts";

/** The network sees the candidates around each one and the classifier does not, but their errors differ. */
const NETWORK_SHARE = 0.6;
/** A single tree's pure leaf says 0 or 1, which no other evidence could outweigh. */
const LEAST_PROBABILITY = 1e-4;

/** Each candidate's log-odds. `baseMargin` is for a judge that gives evidence and not a rate. */
export function judge(
  { classifier, network, bias }: Judge,
  table: FeatureTable,
  baseMargin = 0,
): Float64Array {
  const alone = logOddsBy(classifier, table).map((logOdds) => logOdds + bias + baseMargin);
  if (!network) return alone;
  const inContext = predictSequence(network, table).map((logOdds) => logOdds + baseMargin);
  return mixLogOdds(inContext, alone, NETWORK_SHARE);
}

export function logOddsBy(classifier: Classifier, table: FeatureTable): Float64Array {
  if (classifier.kind === "boosting") return predictMargins(classifier, table);
  return predict(classifier, table).map((probability) =>
    logit(Math.max(LEAST_PROBABILITY, Math.min(probability, 1 - LEAST_PROBABILITY))),
  );
}
