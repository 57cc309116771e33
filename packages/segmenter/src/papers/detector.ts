import { fit, fitC45, type Learner, predict } from "@storyseam/classifiers";
import type { FeatureTable } from "@storyseam/core";
import { countMatches, detectionScores } from "@storyseam/evaluation";
import { type Example, stack } from "./examples.ts";
import type { Detector } from "./model.ts";
import { PAUSE_COLUMNS } from "./pause-features.ts";

/** 0.1 to 4 s in steps of 0.1. */
const THRESHOLDS = Array.from({ length: 40 }, (_, step) => (step + 1) / 10);
/** A length is a difference of decimal times, and may fall a hair short. */
const SLACK_SECONDS = 1e-4;

/** Options of {@link growDetector}. */
export interface DetectorOptions {
  /** The features that the classifier sees. */
  columns: readonly string[];
  learner: Learner;
  seed: number;
  tolerance: number;
}

/**
 * Hypothesise, then classify. The pause threshold is the lowest of those whose tree, grown on `train`, has the best
 * F on `dev`. The search always uses C4.5, since a forest for each threshold would take hours.
 */
export async function growDetector(
  train: readonly Example[],
  dev: readonly Example[],
  { columns, learner, seed, tolerance }: DetectorOptions,
): Promise<Detector> {
  const lesson = (seconds: number) => stack(hypothesised(train, seconds), columns);
  let best = { leastPauseSeconds: THRESHOLDS[0], f1: 0 };
  for (const leastPauseSeconds of THRESHOLDS) {
    const { table, labels } = lesson(leastPauseSeconds);
    if (table.rowCount === 0) break;
    const f1 = f1Of({ leastPauseSeconds, classifier: fitC45(table, labels) }, dev, tolerance);
    if (f1 > best.f1) best = { leastPauseSeconds, f1 };
  }
  const { table, labels } = lesson(best.leastPauseSeconds);
  return {
    leastPauseSeconds: best.leastPauseSeconds,
    classifier: await fit(table, labels, { learner, seed }),
  };
}

/** The same recordings, judged only at pauses of some length or more. */
export function hypothesised(examples: readonly Example[], leastPauseSeconds: number): Example[] {
  return examples.map((example) => ({
    ...example,
    judgedRows: example.judgedRows.filter((row) => reaches(example.table, row, leastPauseSeconds)),
  }));
}

function reaches(table: FeatureTable, row: number, seconds: number): boolean {
  return table.columns[PAUSE_COLUMNS.pause][row] >= seconds - SLACK_SECONDS;
}

/** Each pause's probability of being a boundary: 0 under the threshold. */
export function detect({ leastPauseSeconds, classifier }: Detector, table: FeatureTable): Float64Array {
  return predict(classifier, table).map((chance, row) =>
    reaches(table, row, leastPauseSeconds) ? chance : 0,
  );
}

/** The rows that a classifier takes for boundaries. */
export function accepted(chances: Float64Array): number[] {
  const rows: number[] = [];
  for (let row = 0; row < chances.length; row++) if (chances[row] > 0.5) rows.push(row);
  return rows;
}

function f1Of(detector: Detector, examples: readonly Example[], tolerance: number): number {
  const total = { matchedCount: 0, referenceCount: 0, foundCount: 0 };
  for (const { table, places, judgedRows, reference } of examples) {
    const rows = accepted(detect(detector, table)).filter((row) => judgedRows.includes(row));
    const found = rows.map((row) => places[row]);
    total.matchedCount += countMatches(reference.boundaries, found, { tolerance }).matchedCount;
    total.referenceCount += reference.boundaries.length;
    total.foundCount += found.length;
  }
  return detectionScores(total).f1;
}
