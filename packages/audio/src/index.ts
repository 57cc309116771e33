export { ANALYSIS_RATE, type Block, HOP, MARGIN } from "./blocks.ts";
export { type DecodeOptions, decodeAudio } from "./decode/decode-audio.ts";
export { looksLikeAudio } from "./decode/formats.ts";
export { FRAMES_VERSION, type MeasureOptions, measureFrames } from "./frames.ts";
export { MonoConverter } from "./mono.ts";
export {
  learnToneStatistics,
  normaliseBySpeaker,
  normaliseByTone,
  resetAcross,
  type SideLabels,
  type Spread,
  type TonalPitch,
  type ToneStatistics,
} from "./normalisation.ts";
export { findSpeech, pausesBetween } from "./pauses.ts";
export type { PcmChunk, PcmStream } from "./pcm.ts";
export { loadPitchfinder } from "./pitch/pitchfinder.ts";
export type { PitchTrack, PitchTracker } from "./pitch/tracker.ts";
export { YinTracker } from "./pitch/yin.ts";
export { findRegions, type Region, type RegionPair } from "./regions.ts";
export { measureResets, type ResetOptions, type Resets, type Sides } from "./resets.ts";
export { findSpeakers, type Speakers } from "./speakers.ts";
export { findStings } from "./stings.ts";
export { measureWords, relativeToMean, type WordProsody } from "./word-prosody.ts";
