import type { Classifier } from "@storyseam/classifiers";
import type { FeatureTable, TimeSpan } from "@storyseam/core";
import type { Wording } from "./wording.ts";

/** All that is costly to learn about a recording, as plain data. Each array has an entry for each candidate. */
export interface Analysis {
  language: string;
  /** In seconds; null for untimed text. */
  duration: number | null;
  /** Where each candidate is, ascending: in seconds, or for untimed text in tokens. */
  places: Float64Array;
  /** Where the speech begins and ends, in the same unit. */
  span: TimeSpan;
  /** That a story begins at each candidate, judged by its surroundings alone. */
  logOdds: Float64Array;
  /** The candidates that a paper's classifier accepts, ascending. They are the boundaries unless a control is given. */
  decided?: number[];
  decoding: Decoding;
  /** What the log-odds were made from, for explaining them. */
  sources: Source[];
  /** Absent for audio alone. */
  text?: AnalysedText;
  /** What the user should know of how the input was taken. */
  notes: string[];
}

/** How whole segmentations are weighed. */
export interface Decoding {
  /** A boundary this near the truth is as good as right, in the unit of the places. */
  slack: number;
  /** How much the cohesion of each story's vocabulary counts beside the log-odds. */
  cohesionWeight: number;
}

/** A classifier and the table that it scored. */
export interface Source {
  classifier: Classifier;
  table: FeatureTable;
  /** Each candidate's row in the table, or -1. Absent where they are the same. */
  rows?: Int32Array;
  /** What its log-odds were multiplied by. */
  weight: number;
}

export interface AnalysedText {
  wording: Wording;
  /** Each candidate's token. */
  tokens: Int32Array;
  /** Each term's expected share of the tokens. */
  shares: Float32Array;
}
