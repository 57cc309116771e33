import { type BoostedTrees, fitBoosting } from "@storyseam/classifiers";
import type { Columns } from "../features/columns.ts";
import { type HashWeights, scorePhrases } from "../features/phrases.ts";
import { sum } from "../sorted.ts";
import { type Lessons, withPhrases } from "./expert.ts";
import { fitPhrases } from "./phrases.ts";
import { type Sample, sampleRows, stack } from "./rows.ts";

/** A corpus counts as its number of boundaries up to this, so that the largest does not speak for all. */
const MOST_BOUNDARIES = 2000;

/** What the general part learns from one copy of a recording. */
export interface GeneralLesson {
  columns: Columns;
  sample: Sample;
  /** The log of the true rate of boundaries, so that the trees learn only where they are. */
  base: number;
}

/**
 * Learns the phrases that a language's corpora share. Each corpus's lessons are scored by phrases from the
 * others alone, so that the trees learn how far phrases can be trusted on a kind of speech never met.
 */
export function prepareGeneral(
  corpora: readonly Lessons[],
  seed: number,
): { phrases: HashWeights; lessons: GeneralLesson[] } {
  const samples = corpora.map(({ labels }) => {
    const own = sampleRows(labels, 8, seed);
    const boundaryCount = sum(
      own.map((sample) => sum(sample.weights.filter((_, row) => sample.labels[row]))),
    );
    const scale = Math.min(1, MOST_BOUNDARIES / boundaryCount);
    return own.map((sample) => ({ ...sample, weights: sample.weights.map((weight) => weight * scale) }));
  });
  const fitWithout = (left: number) => {
    const others = <Item>(items: readonly Item[]) => items.filter((_, corpus) => corpus !== left);
    return fitPhrases(
      others(corpora).flatMap(({ examples }) => examples.map(({ phrases }) => phrases)),
      others(samples).flat(),
    );
  };
  const lessons = corpora.flatMap(({ examples, labels }, corpus) => {
    const phrases = fitWithout(corpus);
    const tables = withPhrases(
      examples,
      examples.map((example) => scorePhrases(example.phrases, phrases)),
    );
    return tables.map((columns, index) => ({
      // A third are learned without what only a known language has.
      columns: withoutFamilies(
        columns,
        index % 3 === 2 ? /^(phrase|topic)\.|^speaker\.leads/ : /^phrase\.score/,
      ),
      sample: samples[corpus][index],
      base: Math.log((sum(labels[index].labels) + 0.5) / (labels[index].labels.length + 1)),
    }));
  });
  return { phrases: fitWithout(-1), lessons };
}

function withoutFamilies(columns: Columns, pattern: RegExp): Columns {
  return Object.fromEntries(Object.entries(columns).filter(([name]) => !pattern.test(name)));
}

export function fitGeneral(lessons: readonly GeneralLesson[], seed: number): BoostedTrees {
  const { table, labels, weights } = stack(
    lessons.map(({ columns }) => columns),
    lessons.map(({ sample }) => sample),
  );
  return fitBoosting(table, labels, {
    weights,
    seed,
    baseMargins: lessons.flatMap(({ sample, base }) => sample.rows.map(() => base)),
    treeCount: 300,
    learningRate: 0.05,
    maxLeaves: 12,
    minChildWeight: 10,
    l2: 20,
    rowShare: 0.6,
    columnShare: 0.3,
  });
}
