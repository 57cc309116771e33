import type { ToneStatistics } from "@storyseam/audio";
import { type Classifier, classifierSchema } from "@storyseam/classifiers";
import * as v from "valibot";
import { positive, toneStatisticsSchema } from "../model/schema.ts";

/** Hypothesises a boundary at each pause from some length, and then classifies it. */
export interface Detector {
  leastPauseSeconds: number;
  classifier: Classifier;
}

/** The pitch-reset paper's detector, trained. */
export interface PitchResetModel extends Detector {
  recipe: "pitch-reset";
  tones: ToneStatistics;
}

/** The word-prosody paper's combined classifier, trained. */
export interface WordProsodyModel {
  recipe: "word-prosody";
  classifier: Classifier;
}

export type PaperModel = PitchResetModel | WordProsodyModel;

export const paperModelSchemas: v.VariantOptions<"recipe"> = [
  v.object({
    recipe: v.literal("pitch-reset"),
    tones: toneStatisticsSchema,
    leastPauseSeconds: positive,
    classifier: classifierSchema,
  }),
  v.object({ recipe: v.literal("word-prosody"), classifier: classifierSchema }),
];
