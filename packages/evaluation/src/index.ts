export { type BoundarySimilarityOptions, boundarySimilarity } from "./boundary-similarity.ts";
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
export { pk, type WindowOptions, windowDiff } from "./windows.ts";
