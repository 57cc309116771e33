export { type BoostingOptions, fitBoosting } from "./boosting/fit.ts";
export { type BoostedTrees, type Explanation, explain, predictMargins } from "./boosting/margins.ts";
export {
  type Classifier,
  type DecisionTree,
  LEARNERS,
  type Learner,
  predict,
  type RandomForest,
} from "./classifier.ts";
export { type FitOptions, fit } from "./fit.ts";
export { logit, sigmoid } from "./log-odds.ts";
export { fitLogistic, type LogisticRegression } from "./logistic/dense.ts";
export {
  fitSparseLogistic,
  type LogisticOptions,
  type SparseLogistic,
  type SparseRows,
} from "./logistic/sparse.ts";
export { classifierSchema, parseClassifier } from "./schema.ts";
export type { TrainingOptions } from "./training.ts";
export type { Tree } from "./tree.ts";
