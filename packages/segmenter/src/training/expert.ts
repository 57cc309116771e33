import type { Columns } from "../features/columns.ts";
import { heardFeatures } from "../features/delivery.ts";
import type { Phrasebook } from "../features/phrasebook.ts";
import { scorePhrases } from "../features/phrases.ts";
import { spokenSeconds } from "../rate.ts";
import type { Example } from "./examples.ts";
import { areLoose, type Labels, labelCandidates, reachOf } from "./labels.ts";
import { fitEdges, fitPhrasebook, type PhraseLesson, phraseLessons, withPhrasebook } from "./phrasebook.ts";
import { FOLD_COUNT, foldOf } from "./rows.ts";

/** With audio for fewer of a corpus's texts, learning from those alone loses more than it gains. */
const LEAST_HEARD = { count: 8, share: 0.75 };

/** A corpus's examples with their labels, and with features from phrasebooks that never saw them. */
export interface Lessons {
  examples: readonly Example[];
  labels: Labels[];
  tables: Columns[];
  /** Learned from all the examples. */
  phrases: Phrasebook;
  isLoose: boolean;
}

/** Learns a corpus's phrases. Where its marks are loose, the phrases then help to say which sentence each means. */
export function prepareLessons(examples: readonly Example[], seed: number): Lessons {
  const originals = examples.filter(({ isOriginal }) => isOriginal);
  const isLoose = areLoose(
    originals.map(({ wording, reference }) => ({ seconds: spokenSeconds(wording), reference })),
  );
  const copyWeight = Math.max(originals.length / (examples.length - originals.length) / 2, 0.25);
  const label = (hints?: Float32Array[]) =>
    examples.map(({ places, reference, isOriginal }, index) => {
      const reach = reachOf(reference, isLoose);
      const labels = labelCandidates(places, reference, { reach, hints: hints?.[index] });
      return isOriginal
        ? labels
        : { ...labels, weights: labels.weights.map((weight) => weight * copyWeight) };
    });
  /** For each example, what `fit` learns from the other folds. */
  function fitUnseen<Learned>(lessons: PhraseLesson[], fit: (lessons: PhraseLesson[]) => Learned): Learned[] {
    const folds = Array.from({ length: FOLD_COUNT }, (_, fold) =>
      fit(lessons.filter(({ example }) => foldOf(example.text, originals.length) !== fold)),
    );
    return examples.map(({ text }) => folds[foldOf(text, originals.length)]);
  }

  let labels = label();
  if (isLoose) {
    const edges = fitUnseen(phraseLessons(examples, labels, seed), fitEdges);
    labels = label(examples.map(({ sayings }, index) => scorePhrases(sayings.edges, edges[index])));
  }
  const lessons = phraseLessons(examples, labels, seed);
  const tables = fitUnseen(lessons, fitPhrasebook).map((book, index) =>
    withPhrasebook(examples[index], book),
  );
  return { examples, labels, tables, phrases: fitPhrasebook(lessons), isLoose };
}

/** The lessons that have audio, with the features of its pauses added. Undefined if too few have. */
export function heardLessons(
  lessons: Lessons,
  pausesOf: (text: number) => Columns | undefined,
): Lessons | undefined {
  const heard = lessons.examples.flatMap((example, index) => {
    const pauses = example.isHeard && pausesOf(example.text);
    if (!pauses) return [];
    const table = { ...lessons.tables[index], ...heardFeatures(pauses, example.candidates.pauses) };
    return { example, labels: lessons.labels[index], table };
  });
  const examples = heard.map(({ example }) => example);
  const [heardCount, textCount] = [examples, lessons.examples].map(
    (all) => new Set(all.map(({ text }) => text)).size,
  );
  if (heardCount < Math.max(LEAST_HEARD.count, LEAST_HEARD.share * textCount)) return undefined;
  return {
    ...lessons,
    examples,
    labels: heard.map(({ labels }) => labels),
    tables: heard.map(({ table }) => table),
  };
}
