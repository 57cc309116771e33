import { fitSequenceNetwork, type LabelledSequence } from "@storyseam/classifiers";
import type { Columns } from "../features/columns.ts";
import type { Phrasebook } from "../features/phrasebook.ts";
import type { Judge } from "../model/model.ts";
import type { Lessons } from "./expert.ts";
import { fitClassifier, type Schooling } from "./judge.ts";
import { labelEvents } from "./labels.ts";
import { fitPhrasebook, phraseLessons, withPhrasebook } from "./phrasebook.ts";
import { boundaryWeight, type Sample, stack } from "./rows.ts";

/** A corpus counts as its number of boundaries up to this, so that the largest does not speak for all. */
const MOST_BOUNDARIES = 2000;

/** What the general part learns from one copy of a recording. Its base margin is the true rate, so only places are learned. */
export type GeneralLesson = Required<LabelledSequence> & { sample: Sample };

/**
 * Learns the phrases that a language's corpora share. Each corpus's lessons are scored by phrases from the
 * others alone, so that the judge learns how far phrases can be trusted on a kind of speech never met.
 */
export function prepareGeneral(
  corpora: readonly Lessons[],
  seed: number,
): { phrases: Phrasebook; lessons: GeneralLesson[] } {
  const balanced = corpora.map(({ examples, labels }) => {
    const own = phraseLessons(examples, labels, seed);
    const scale = Math.min(1, MOST_BOUNDARIES / boundaryWeight(own.map(({ edges }) => edges)));
    const scaled = (sample: Sample) => ({
      ...sample,
      weights: sample.weights.map((weight) => weight * scale),
    });
    return own.map(({ example, edges, early, late }) => ({
      example,
      edges: scaled(edges),
      early: scaled(early),
      late: scaled(late),
    }));
  });
  const fitWithout = (left: number) => fitPhrasebook(balanced.filter((_, corpus) => corpus !== left).flat());
  const lessons = corpora.flatMap(({ examples, isLoose }, corpus) => {
    const phrases = fitWithout(corpus);
    const tables = examples.map((example) => withPhrasebook(example, phrases));
    // A corpus is visited as the square root of its size, for the same reason.
    const visits = (35 * Math.sqrt(examples[examples.length - 1].text + 1)) / examples.length;
    return examples.map(({ places, reference }, index) => {
      const labels = labelEvents(places, reference, isLoose);
      // A third are learned without what only a known language has.
      const unknown = index % 3 === 2 ? /^(phrase|topic|cue)\.|^speaker\.leads/ : /^phrase\.score/;
      return {
        ...labels,
        table: { rowCount: places.length, columns: withoutFamilies(tables[index], unknown) },
        sample: balanced[corpus][index].edges,
        visits,
        baseMargin: Math.log((labels.events.length + 0.5) / (places.length + 1)),
      };
    });
  });
  return { phrases: fitWithout(-1), lessons };
}

function withoutFamilies(columns: Columns, pattern: RegExp): Columns {
  return Object.fromEntries(Object.entries(columns).filter(([name]) => !pattern.test(name)));
}

/** Only boosting can learn on top of a base margin, so the general part is always boosted. */
export async function fitGeneral(lessons: readonly GeneralLesson[], { seed }: Schooling): Promise<Judge> {
  const rows = stack(
    lessons.map(({ table }) => table.columns),
    lessons.map(({ sample }) => sample),
  );
  const classifier = await fitClassifier(
    rows,
    { learner: "boosting", seed },
    {
      baseMargins: lessons.flatMap(({ sample, baseMargin }) => sample.rows.map(() => baseMargin)),
      treeCount: 220,
      learningRate: 0.07,
      maxLeaves: 12,
      minChildWeight: 10,
      l2: 20,
      rowShare: 0.5,
      columnShare: 0.3,
    },
  );
  return { classifier, bias: 0, network: fitSequenceNetwork(lessons, { seed, memberCount: 3 }) };
}
