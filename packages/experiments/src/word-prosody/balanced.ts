import { type Classifier, fit, fitC45, predict, rootColumn } from "@storyseam/classifiers";
import { balancedSample, bootstrapInterval, type Interval } from "@storyseam/evaluation";
import { type Example, stack } from "@storyseam/segmenter/papers";
import type { Provenance } from "../protocol.ts";

/** The recordings that a classifier learns from, and those that it is scored on. */
export interface Round<Item = Example> {
  train: Item[];
  test: Item[];
}

/** The share of a 50/50 sample that is classified rightly, with its 95% bootstrap interval over recordings. */
export interface Accuracy {
  accuracy: number;
  interval: Interval;
}

/** A row of the paper's Table 1. */
export interface Removal extends Accuracy {
  /** The class of feature that is newly removed. */
  removed: string;
  /** Relative to the accuracy with every feature. */
  change: number;
}

/** The same recordings, judged only at their final words and as many others. Words without pitch stay out. */
export function sampleEvenly(examples: readonly Example[], seed: number): Example[] {
  const words = examples.flatMap(({ table, labels, judgedRows }, recording) =>
    judgedRows
      .filter((row) => !Number.isNaN(table.columns["pitch.relative"][row]))
      .map((row) => ({ recording, row, label: labels[row] })),
  );
  const sampled = examples.map((example) => ({ ...example, judgedRows: [] as number[] }));
  const labels = words.map(({ label }) => label);
  for (const { recording, row } of balancedSample(labels, { seed }).map((word) => words[word])) {
    sampled[recording].judgedRows.push(row);
  }
  return sampled;
}

export async function fitEach(
  rounds: readonly Round[],
  columns: string[],
  { learner, seed }: Provenance,
): Promise<Classifier[]> {
  const classifiers: Classifier[] = [];
  for (const { train } of rounds) {
    const { table, labels } = stack(train, columns);
    classifiers.push(await fit(table, labels, { learner, seed }));
  }
  return classifiers;
}

export function accuracyOf(classifiers: Classifier[], rounds: readonly Round[], seed: number): Accuracy {
  const tallies = rounds.flatMap(({ test }, round) =>
    test.map((example) => {
      const { table, labels } = stack([example], classifiers[round].columns);
      const right = predict(classifiers[round], table).filter(
        (chance, row) => Number(chance > 0.5) === labels[row],
      );
      return { right: right.length, count: labels.length };
    }),
  );
  const pooled = (sample: typeof tallies) =>
    sample.reduce((sum, { right }) => sum + right, 0) / sample.reduce((sum, { count }) => sum + count, 0);
  return { accuracy: pooled(tallies), interval: bootstrapInterval(tallies, pooled, { seed }) };
}

export function classOf(column: string): string {
  return column.split(".")[0];
}

/** Removes the class at the root of the C4.5 tree (of most rounds' trees) and retrains, until one class is left. */
export async function removeRoots(
  rounds: readonly Round[],
  columns: string[],
  withAll: number,
  settings: Provenance,
): Promise<Removal[]> {
  const roots = rounds.flatMap(({ train }) => {
    const { table, labels } = stack(train, columns);
    const root = rootColumn(fitC45(table, labels));
    return root ? [classOf(root)] : [];
  });
  const votes = (name: string) => roots.filter((root) => root === name).length;
  const [removed] = roots.toSorted((a, b) => votes(b) - votes(a));
  const rest = columns.filter((column) => classOf(column) !== removed);
  if (!removed || rest.length === 0) return [];
  const scored = accuracyOf(await fitEach(rounds, rest, settings), rounds, settings.seed);
  return [
    { removed, ...scored, change: scored.accuracy / withAll - 1 },
    ...(await removeRoots(rounds, rest, withAll, settings)),
  ];
}
