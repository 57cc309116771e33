import type { Learner } from "@storyseam/classifiers";
import { type LabelledRecording, type Recording, StoryseamError } from "@storyseam/core";
import { analyseByDefault } from "./analyse.ts";
import type { Analysis } from "./analysis.ts";
import type { DefaultModel, Genre } from "./model/model.ts";
import type { AddedFeatures } from "./papers/added-features.ts";
import type { PaperModel } from "./papers/model.ts";
import { type Corpus, trainDefault } from "./training/train.ts";

/** A trained recipe, as plain data. */
export type Model = DefaultModel | PaperModel;

/** Which candidates, features and learner to use: storyseam's own, or a paper's. */
export type Recipe = Model["recipe"];

/** Options of {@link analyse}. */
export interface AnalyseOptions {
  /** The bundled model by default. */
  model?: Model;
  /** By default it is told from the recording. A paper's model has no genres. */
  genre?: Genre;
  /** The features that were added when the model was trained. */
  features?: AddedFeatures;
}

/** Options of {@link train}. */
export interface TrainOptions {
  recipe?: Recipe;
  /** By default C4.5 for a paper's recipe, and otherwise boosting. */
  learner?: Learner;
  seed?: number;
  /** A model of the default recipe to adapt, in place of starting from nothing. */
  from?: Model;
  /** On which `pitch-reset` chooses its pause threshold. By default it sets aside one training recording in four. */
  dev?: readonly LabelledRecording[];
  /** A program's own features, to add to a paper's. */
  features?: AddedFeatures;
  onProgress?: (fraction: number) => void;
}

/** Finds and scores a recording's candidates. This is the costly step; `chooseStories` can follow it many times. */
export async function analyse(recording: Recording, options: AnalyseOptions = {}): Promise<Analysis> {
  const { model, features } = options;
  if (!model || model.recipe === "default") return analyseByDefault(recording, { ...options, model });
  return (await import("./papers/analyse.ts")).analyseByPaper(recording, model, features);
}

/** Trains a model on recordings whose stories are known. */
export async function train(corpora: readonly Corpus[], options: TrainOptions = {}): Promise<Model> {
  const { recipe = "default", from, features } = options;
  if (from && (from.recipe !== "default" || recipe !== "default"))
    throw new StoryseamError("only the default recipe can adapt a model; a paper's is trained from nothing");
  if (recipe !== "default") {
    const recordings = corpora.flatMap((corpus) => corpus.recordings);
    return (await import("./papers/train.ts")).trainPaper(recipe, recordings, options);
  }
  if (features) throw new StoryseamError("features can be added only to pitch-reset and word-prosody");
  return trainDefault(corpora, { ...options, from });
}
