export { type BootstrapOptions, bootstrapInterval, type Interval, scoreIntervals } from "./bootstrap.ts";
export { type BoundarySimilarityOptions, boundarySimilarity } from "./boundary-similarity.ts";
export { type Comparison, compareScores } from "./comparison.ts";
export {
  type CsegCounts,
  type CsegOptions,
  type CsegScores,
  countCsegWindows,
  csegScores,
  type UnitSpan,
} from "./cseg.ts";
export { countMatches, type DetectionScores, detectionScores, type MatchCounts } from "./matching.ts";
export {
  type Extent,
  poolScores,
  type Scores,
  type ScoringOptions,
  scoreRecording,
} from "./recording-score.ts";
export type { SegmentLengths } from "./segments.ts";
export { balancedSample, crossValidationFolds, type Fold } from "./splits.ts";
export { pairedTTest, type TTest, type TTestOptions, welchTTest } from "./t-tests.ts";
export { pk, type WindowOptions, windowDiff } from "./windows.ts";
