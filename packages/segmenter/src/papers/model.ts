import type { ToneStatistics } from "@storyseam/audio";
import { type Classifier, classifierSchema } from "@storyseam/classifiers";
import * as v from "valibot";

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

const finite = v.pipe(v.number(), v.finite());
const positive = v.pipe(finite, v.gtValue(0));

export const paperModelSchemas: v.VariantOptions<"recipe"> = [
  v.object({
    recipe: v.literal("pitch-reset"),
    tones: v.pipe(v.array(v.nullable(v.object({ mean: finite, deviation: positive }))), v.length(4)),
    leastPauseSeconds: positive,
    classifier: classifierSchema,
  }),
  v.object({ recipe: v.literal("word-prosody"), classifier: classifierSchema }),
];
