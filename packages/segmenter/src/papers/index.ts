export { measureSyllables } from "../features/syllables.ts";
export type { AddedFeatures } from "./added-features.ts";
export { accepted, type DetectorOptions, detect, growDetector, hypothesised } from "./detector.ts";
export {
  type Answers,
  answersFor,
  checkBoundaryCount,
  type Example,
  measureEach,
  PAPER_TOLERANCE_SECONDS,
  stack,
} from "./examples.ts";
export type { Detector, PitchResetModel, WordProsodyModel } from "./model.ts";
export { hasTones, type MeasuredPauses, measurePauses, PAUSE_COLUMNS, pauseTable } from "./pause-features.ts";
export { type CandidateTable, type NamedRecording, type TabulateOptions, tabulate } from "./tabulate.ts";
export { type MeasuredWords, measureTimedWords, wordTable } from "./word-features.ts";
