import type { Columns } from "../features/columns.ts";
import { type HashWeights, phraseFeatures, scorePhrases } from "../features/phrases.ts";
import { spokenSeconds } from "../rate.ts";

import type { Example } from "./examples.ts";
import { areLoose, type Labels, labelCandidates, reachOf } from "./labels.ts";
import { fitPhrases } from "./phrases.ts";
import { FOLD_COUNT, foldOf, sampleRows } from "./rows.ts";

/** A corpus's examples with their labels, and with phrase scores from models that never saw them. */
export interface Lessons {
  examples: readonly Example[];
  labels: Labels[];
  tables: Columns[];
  /** Learned from all the examples. */
  phrases: HashWeights;
  isLoose: boolean;
}

/** Learns a corpus's phrases. Where its marks are loose, the phrases then help to say which sentence each means. */
export function prepareLessons(examples: readonly Example[], seed: number): Lessons {
  const originals = examples.filter(({ isOriginal }) => isOriginal);
  const isLoose = areLoose(
    originals.map(({ wording, reference }) => ({ seconds: spokenSeconds(wording), reference })),
  );
  const label = (hints?: Float32Array[]) =>
    examples.map(({ places, reference, isOriginal }, index) => {
      const reach = reachOf(reference, isLoose);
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
    isLoose,
  };
}

export function withPhrases(examples: readonly Example[], scores: readonly Float32Array[]): Columns[] {
  return examples.map(({ columns, wording, candidates }, index) => ({
    ...columns,
    ...phraseFeatures(wording, candidates.tokens, scores[index]),
  }));
}
