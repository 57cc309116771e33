export { StoryseamError } from "./error.ts";
export type { FeatureTable } from "./feature-table.ts";
export { type Kernel, kernelMaker } from "./kernel.ts";
export { type Random, seededRandom, shuffled } from "./random.ts";
export {
  BAND_COUNT,
  FRAMES_PER_SECOND,
  FRAMES_PER_SPECTRUM,
  type Frames,
  type LabelledRecording,
  type Recording,
  type Reference,
} from "./recording.ts";
export type { Segmentation, Story } from "./segmentation.ts";
export type {
  Cue,
  TextLine,
  TimedTranscript,
  TimeSpan,
  Transcript,
  UntimedTranscript,
  Word,
} from "./transcript.ts";
