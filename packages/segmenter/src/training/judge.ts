import {
  type BoostingOptions,
  type Classifier,
  fit,
  fitSequenceNetwork,
  type LabelledSequence,
  type Learner,
  predictSequence,
} from "@storyseam/classifiers";
import type { FeatureTable } from "@storyseam/core";
import type { Columns } from "../features/columns.ts";
import { logOddsBy } from "../judge.ts";
import type { Judge } from "../model/model.ts";
import { shiftToCount } from "../rate.ts";
import { sum } from "../sorted.ts";
import type { Lessons } from "./expert.ts";
import { type Labels, labelEvents } from "./labels.ts";
import { sampleRows, stack } from "./rows.ts";

/** How a model is to be learned. */
export interface Schooling {
  learner: Learner;
  seed: number;
}

/** With fewer boundaries, a network learns its corpus by heart. */
const LEAST_BOUNDARIES_FOR_NETWORK = 500;
const MEMBER_COUNT = 3;
const CALIBRATION_TEXTS = 150;

/** The chosen learner on stacked rows; `boosting` holds the options for that one. */
export function fitClassifier(
  { table, labels, weights }: Labels & { table: FeatureTable },
  { learner, seed }: Schooling,
  boosting: BoostingOptions,
): Promise<Classifier> {
  return fit(
    table,
    labels,
    learner === "boosting" ? { ...boosting, learner, weights, seed } : { learner, weights, seed },
  );
}

/** A classifier of wording. Boosted trees are fewer and smaller where there are few boundaries to learn from. */
function fitWording(
  tables: readonly Columns[],
  all: readonly Labels[],
  schooling: Schooling,
): Promise<Classifier> {
  const rows = stack(tables, sampleRows(all, 12, schooling.seed));
  const boundaryCount = sum(rows.weights.filter((_, row) => rows.labels[row] === 1));
  return fitClassifier(rows, schooling, {
    treeCount: 250,
    learningRate: boundaryCount > 4000 ? 0.07 : 0.035,
    maxLeaves: Math.max(4, Math.min(20, Math.round(Math.sqrt(boundaryCount) / 4.5))),
    minChildWeight: Math.min(10, boundaryCount / 200),
    l2: Math.min(20, boundaryCount / 50),
    rowShare: 0.7,
    columnShare: 0.3,
  });
}

/** A corpus's judge of wording: its classifier and, if it has boundaries enough, a network. */
export async function fitJudge(lessons: Lessons, schooling: Schooling): Promise<Judge> {
  const { examples } = lessons;
  const alone = await fitPlainJudge(lessons, schooling);
  const all = sequencesOf(lessons);
  const originals = all.filter((_, index) => examples[index].isOriginal);
  const boundaryCount = sum(originals.map(({ events }) => events.length));
  if (schooling.learner !== "boosting" || boundaryCount < LEAST_BOUNDARIES_FOR_NETWORK) return alone;

  const copiesPerText = all.length / originals.length - 1;
  const network = fitSequenceNetwork(
    all.map((sequence, index) => ({
      ...sequence,
      visits: examples[index].isOriginal ? 5 : 3 / copiesPerText,
    })),
    { seed: schooling.seed, memberCount: MEMBER_COUNT },
  );
  network.bias += rateError(originals, (table) => predictSequence(network, table));
  return { ...alone, network };
}

/** A judge without a network. */
export async function fitPlainJudge(lessons: Lessons, schooling: Schooling): Promise<Judge> {
  const classifier = await fitWording(lessons.tables, lessons.labels, schooling);
  const originals = sequencesOf(lessons).filter((_, index) => lessons.examples[index].isOriginal);
  return { classifier, bias: rateError(originals, (table) => logOddsBy(classifier, table)) };
}

function sequencesOf({ examples, tables, isLoose }: Lessons) {
  return examples.map(({ places, reference }, index) => ({
    table: { rowCount: places.length, columns: tables[index] },
    ...labelEvents(places, reference, isLoose),
  }));
}

/** What to add to log-odds so that they expect as many boundaries as there are. Soft labels and dropout both skew that. */
function rateError(
  sequences: readonly Omit<LabelledSequence, "visits">[],
  logOddsOf: (table: FeatureTable) => Float64Array,
): number {
  const checked = sequences.filter(
    (_, index) => index % Math.ceil(sequences.length / CALIBRATION_TEXTS) === 0,
  );
  const logOdds = Float64Array.from(
    checked.flatMap(({ table, known }) => [...logOddsOf(table).filter((_, row) => known[row])]),
  );
  return shiftToCount(logOdds, sum(checked.map(({ events }) => events.length)));
}
