import type { Learner } from "@storyseam/classifiers";
import { type LabelledRecording, StoryseamError } from "@storyseam/core";
import { crossValidationFolds } from "@storyseam/evaluation";
import { type AddedFeatures, PAPER_TOLERANCE_SECONDS } from "@storyseam/segmenter/papers";
import { version } from "../package.json";

/** Without `test`, all the recordings are pooled and cross-validated. */
export interface ExperimentCorpus {
  train: readonly LabelledRecording[];
  dev?: readonly LabelledRecording[];
  test?: readonly LabelledRecording[];
}

/** Options of both experiments. */
export interface ExperimentOptions {
  /** The papers' C4.5 by default. */
  learner?: Learner;
  /** For the folds, samples and bootstrap. 0 by default. */
  seed?: number;
  /** How far a found boundary may be from the reference's, in seconds. 1 by default. */
  tolerance?: number;
  /** A program's own features, which are tried beside the paper's best set. */
  features?: AddedFeatures;
  /** The share done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** Which recordings grow the classifier, which choose its threshold, and which are scored. */
export type Split<Item> = Record<"train" | "dev" | "test", Item[]>;

/** What every report says of how it was made. */
export interface Provenance {
  formatVersion: 1;
  /** Of storyseam. */
  version: string;
  seed: number;
  learner: Learner;
  tolerance: number;
  protocol: "test-set" | "cross-validation";
  /** The recordings' names: one split for a test set, or one for each fold. */
  splits: Split<string>[];
}

/** An experiment's recordings, and its splits as indices into them. */
export interface Plan {
  recordings: LabelledRecording[];
  splits: Split<number>[];
  provenance: Provenance;
}

/** One to train on, one to choose a threshold and one to score. */
const LEAST_RECORDINGS = 3;

export function planExperiment(corpus: ExperimentCorpus, options: ExperimentOptions): Plan {
  const { train, dev = [], test = [] } = corpus;
  const { seed = 0, learner = "c45", tolerance = PAPER_TOLERANCE_SECONDS } = options;
  const recordings = [...train, ...dev, ...test];
  const usable = train.length + dev.length + Math.min(test.length, 1);
  if (usable < LEAST_RECORDINGS || train.length === 0) {
    throw new StoryseamError(
      `too few recordings: an experiment needs at least ${LEAST_RECORDINGS - 1} labelled ones to learn from, and another to score`,
    );
  }
  if (test.length > 0 && test.every(({ reference }) => reference.boundaries.length === 0))
    throw new StoryseamError("too few boundaries: the test recordings have none");
  const splits =
    test.length > 0
      ? [givenSplit(recordings.length, train.length, dev.length, seed)]
      : folds(recordings.length, seed);
  const names = recordings.map(({ name }) => name);
  const provenance: Provenance = {
    formatVersion: 1,
    version,
    seed,
    learner,
    tolerance,
    protocol: test.length > 0 ? "test-set" : "cross-validation",
    splits: splits.map((split) => pick(names, split)),
  };
  return { recordings, splits, provenance };
}

function givenSplit(count: number, trainCount: number, devCount: number, seed: number): Split<number> {
  const all = [...Array(count).keys()];
  const test = all.slice(trainCount + devCount);
  if (devCount > 0)
    return { train: all.slice(0, trainCount), dev: all.slice(trainCount, -test.length), test };
  const [heldOut] = crossValidationFolds(trainCount, { seed });
  return { train: heldOut.train, dev: heldOut.test, test };
}

/** Each fold is scored in turn, the next chooses the threshold, and the rest train. */
function folds(count: number, seed: number): Split<number>[] {
  return crossValidationFolds(count, { seed }).map(({ train, test }, fold, all) => {
    const dev = all[(fold + 1) % all.length].test;
    return { train: train.filter((item) => !dev.includes(item)), dev, test };
  });
}

export function pick<Item>(items: readonly Item[], split: Split<number>): Split<Item> {
  const at = (indices: number[]) => indices.map((index) => items[index]);
  return { train: at(split.train), dev: at(split.dev), test: at(split.test) };
}
