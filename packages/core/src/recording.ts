import type { TimeSpan, Transcript } from "./transcript.ts";

/** Frame `i` is centred at `i / FRAMES_PER_SECOND` seconds. */
export const FRAMES_PER_SECOND = 100;

/** A coarse spectrum is kept for one frame in this many, from the first. */
export const FRAMES_PER_SPECTRUM = 4;
export const BAND_COUNT = 16;

/** All that is kept of audio: a few measures each 10 ms. */
export interface Frames {
  /** The length of the audio. */
  seconds: number;
  /** Pitch. An unvoiced frame is NaN, so that it cannot slip into a mean unnoticed. */
  f0Hz: Float32Array;
  /** How periodic the frame is, from 0 (noise) to 1: the confidence in its pitch. */
  periodicity: Float32Array;
  /** Intensity on Praat's scale, where a full-scale sine is 91 dB. Digital silence is 0. */
  intensityDb: Float32Array;
  /** The spectra, one after another, each the level of `BAND_COUNT` mel-like bands. They tell voices apart. */
  bandsDb: Uint8Array;
}

/** Audio, a transcript, or both. */
export interface Recording {
  audio?: Frames;
  transcript?: Transcript;
}

/** The known answer for a recording. */
export interface Reference {
  language?: string;
  /** What the places below count: seconds, or 0-based lines of untimed text. */
  unit: "second" | "line";
  /** Where each story but the first begins, ascending. */
  boundaries: number[];
  /** One for each story. */
  titles?: string[];
  /** Where the labelled span begins, if not at the start. */
  start?: number;
  /** Where the labelled span ends, if not at the end. */
  end?: number;
  /** Places that are neither a boundary nor a non-boundary. */
  uncertain?: number[];
  /** Stretches that are not news, which Cseg skips. */
  skipped?: TimeSpan[];
}

/** A recording to train on or to score against. */
export interface LabelledRecording extends Recording {
  name: string;
  reference: Reference;
}
