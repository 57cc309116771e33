export { type BoostingOptions, fitBoosting } from "./boosting/fit.ts";
export { type BoostedTrees, type Explanation, explainer, predictMargins } from "./boosting/margins.ts";
export { type C45Options, fitC45 } from "./c45/fit.ts";
export {
  type Classifier,
  type DecisionTree,
  LEARNERS,
  type Learner,
  predict,
  type RandomForest,
} from "./classifier.ts";
export { type Condition, type Rule, rootColumn, treeRules } from "./display/rules.ts";
export { treeSvg } from "./display/svg.ts";
export { treeText } from "./display/text.ts";
export type { TreeDisplayOptions } from "./display/wording.ts";
export { type FitOptions, fit } from "./fit.ts";
export type { ForestOptions } from "./forest.ts";
export { logit, sigmoid } from "./log-odds.ts";
export { fitLogistic, type LogisticRegression } from "./logistic/dense.ts";
export {
  fitSparseLogistic,
  type LogisticOptions,
  type SparseLogistic,
  type SparseLogisticOptions,
  type SparseRows,
} from "./logistic/sparse.ts";
export { classifierSchema, parseClassifier } from "./schema.ts";
export type { EventLabels, SequenceEvent } from "./sequence/events.ts";
export { fitSequenceNetwork, type LabelledSequence, type SequenceOptions } from "./sequence/fit.ts";
export { predictSequence, type SequenceNetwork } from "./sequence/network.ts";
export { sequenceNetworkSchema } from "./sequence/schema.ts";
export type { TrainingOptions } from "./training.ts";
export type { Tree } from "./tree.ts";
