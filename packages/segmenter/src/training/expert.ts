import { type BoostedTrees, fitBoosting } from "@storyseam/classifiers";
import type { Columns } from "../features/columns.ts";
import { type HashWeights, phraseFeatures, scorePhrases } from "../features/phrases.ts";
import { spokenSeconds } from "../rate.ts";
import { quantile, sum } from "../sorted.ts";
import { TRAINING, TREES } from "../tuning.ts";
import type { Example } from "./examples.ts";
import { type Labels, labelCandidates } from "./labels.ts";
import { fitPhrases } from "./phrases.ts";
import { FOLD_COUNT, foldOf, sampleRows, stack } from "./rows.ts";

/** Stories this long are marked by ear, some seconds off. Shorter ones, and marks by line, are exact. */
const LOOSE_STORY_SECONDS = 100;
const LOOSE_SLACK = 0.1;

/** A corpus's examples with their labels, and with phrase scores from models that never saw them. */
export interface Lessons {
  examples: readonly Example[];
  labels: Labels[];
  tables: Columns[];
  /** Learned from all the examples. */
  phrases: HashWeights;
  slack: number;
}

/** Learns a corpus's phrases. Where its marks are loose, the phrases then help to say which sentence each means. */
export function prepareLessons(examples: readonly Example[], seed: number): Lessons {
  const originals = examples.filter(({ isOriginal }) => isOriginal);
  const storySeconds = quantile(
    originals.map(({ wording, reference }) => spokenSeconds(wording) / (reference.boundaries.length + 1)),
    0.5,
  );
  const isLoose = originals[0].reference.unit === "second" && storySeconds > LOOSE_STORY_SECONDS;
  const label = (hints?: Float32Array[]) =>
    examples.map(({ places, reference, isOriginal }, index) => {
      const reach = isLoose ? TRAINING.reach : reference.unit === "second" ? 1 : 0;
      const labels = labelCandidates(places, reference, { reach, hints: hints?.[index] });
      const copyWeight = originals.length / (examples.length - originals.length) / 2;
      return isOriginal
        ? labels
        : { ...labels, weights: labels.weights.map((weight) => weight * Math.max(copyWeight, 0.25)) };
    });
  const fitOn = (labels: Labels[], isUsed: (example: Example) => boolean) => {
    const used = [...examples.keys()].filter((index) => isUsed(examples[index]));
    const samples = sampleRows(
      used.map((index) => labels[index]),
      12,
      seed,
    );
    return fitPhrases(
      used.map((index) => examples[index].phrases),
      samples,
    );
  };
  const scoreUnseen = (labels: Labels[]) => {
    const folds = Array.from({ length: FOLD_COUNT }, (_, fold) =>
      fitOn(labels, ({ text }) => foldOf(text, originals.length) !== fold),
    );
    return examples.map(({ phrases, text }) => scorePhrases(phrases, folds[foldOf(text, originals.length)]));
  };

  let labels = label();
  let scores = scoreUnseen(labels);
  if (isLoose) {
    labels = label(scores);
    scores = scoreUnseen(labels);
  }
  return {
    examples,
    labels,
    tables: withPhrases(examples, scores),
    phrases: fitOn(labels, () => true),
    slack: isLoose ? LOOSE_SLACK : 0,
  };
}

export function withPhrases(examples: readonly Example[], scores: readonly Float32Array[]): Columns[] {
  return examples.map(({ columns, wording, candidates }, index) => ({
    ...columns,
    ...phraseFeatures(wording, candidates.tokens, scores[index]),
  }));
}

/** Boosted trees, fewer and smaller where there are few boundaries to learn from. */
export function fitTrees(tables: readonly Columns[], all: readonly Labels[], seed: number): BoostedTrees {
  const { table, labels, weights } = stack(tables, sampleRows(all, 12, seed));
  const boundaryCount = sum(weights.filter((_, row) => labels[row] === 1));
  return fitBoosting(table, labels, {
    weights,
    seed,
    treeCount: boundaryCount > 4000 ? 400 : 250,
    learningRate: boundaryCount > 4000 ? 0.05 : 0.035,
    maxLeaves: Math.max(4, Math.min(20, Math.round(Math.sqrt(boundaryCount) / 4.5))),
    minChildWeight: Math.min(10, boundaryCount / 200),
    l2: Math.min(20, boundaryCount / 50),
    rowShare: 0.7,
    columnShare: 0.3,
    ...TREES.wording,
  });
}
