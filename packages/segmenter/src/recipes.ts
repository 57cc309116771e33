import type { Recording } from "@storyseam/core";
import { analyseByDefault } from "./analyse.ts";
import type { Analysis } from "./analysis.ts";
import type { DefaultModel, Genre } from "./model/model.ts";
import { type Corpus, trainDefault } from "./training/train.ts";

/** A trained recipe, as plain data. */
export type Model = DefaultModel;

/** Options of {@link analyse}. */
export interface AnalyseOptions {
  /** The bundled model by default. */
  model?: Model;
  /** By default it is told from the recording. */
  genre?: Genre;
}

/** Options of {@link train}. */
export interface TrainOptions {
  seed?: number;
  /** A model to adapt, in place of starting from nothing. */
  from?: Model;
  onProgress?: (fraction: number) => void;
}

/** Finds and scores a recording's candidates. This is the costly step; `chooseStories` can follow it many times. */
export function analyse(recording: Recording, options: AnalyseOptions = {}): Promise<Analysis> {
  return analyseByDefault(recording, options);
}

/** Trains a model on recordings whose stories are known. */
export function train(corpora: readonly Corpus[], options: TrainOptions = {}): Promise<Model> {
  return trainDefault(corpora, options);
}
