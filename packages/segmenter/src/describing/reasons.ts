import { explainer } from "@storyseam/classifiers";
import { isUnspaced, Mark, quote, textOfToken } from "@storyseam/text";
import type { Analysis } from "../analysis.ts";
import { perAnalysis } from "./memo.ts";
import { candidateAt, positionOf, toThousandths } from "./places.ts";
import { similaritiesOf } from "./similarity.ts";

/** Something that is true of a place, with its measure. `text` says it in plain words. */
type Fact = { text: string } & (
  | { kind: "pause" | "music"; seconds: number }
  | { kind: "pitch" /** The rise, in the speaker's standard deviations. */; deviations: number }
  | { kind: "intensity"; decibels: number }
  | { kind: "voice" /** About 1 for the same voice. */; distance: number }
  | { kind: "vocabulary"; similarity: number /** The recording's median. */; usualSimilarity: number }
  | { kind: "phrase"; words: string }
  | { kind: "speaker" | "question" }
);

/** A fact that speaks for a boundary. `weight` is what its family of features adds to the log-odds. */
export type Reason = Fact & { weight: number };

const LEAST_WEIGHT = 0.1;
const LEAST = { pauseSeconds: 0.3, pitchDeviations: 0.4, decibels: 2, voiceDistance: 4 };
const OPENING_WORDS = 5;

/** Families of features that tell of the same thing. */
const KIND_OF_FAMILY = new Map([
  ["topic", "vocabulary"],
  ["cue", "phrase"],
]);

/** Why a story might begin at a place, strongest first. Empty where nothing speaks for it, or no candidate is there. */
export function explainBoundary(analysis: Analysis, place: number): Reason[] {
  return structuredClone(reasonsAt(analysis, positionOf(analysis, place)));
}

export function reasonsAt(analysis: Analysis, position: number): Reason[] {
  const candidate = candidateAt(analysis, position);
  if (candidate < 0) return [];
  const known = knownReasons(analysis);
  const reasons = known.get(candidate) ?? findReasons(analysis, candidate);
  known.set(candidate, reasons);
  return reasons;
}

/** Choosing again mostly finds the same boundaries. */
const knownReasons = perAnalysis(() => new Map<number, Reason[]>());

function findReasons(analysis: Analysis, candidate: number): Reason[] {
  const weightOf = weighKinds(analysis, candidate);
  return [...heardFacts(analysis, candidate), ...writtenFacts(analysis, candidate)]
    .map((fact) => ({ ...fact, weight: toThousandths(weightOf(fact.kind)) }))
    .filter(({ weight }) => weight >= LEAST_WEIGHT)
    .sort((a, b) => b.weight - a.weight);
}

/** For each source that can be explained, its explainer and the kind of reason that each of its columns tells of. */
const explainersOf = perAnalysis(({ sources }) =>
  sources.flatMap(({ classifier, table, rows, weight }) => {
    if (classifier.kind !== "boosting") return [];
    const families = classifier.columns.map((name) => name.slice(0, name.indexOf(".")));
    const kindOfColumn = families.map((family) => KIND_OF_FAMILY.get(family) ?? family);
    return { explain: explainer(classifier, table), kindOfColumn, rows, weight };
  }),
);

function weighKinds(analysis: Analysis, candidate: number): (kind: Fact["kind"]) => number {
  const explained = explainersOf(analysis).flatMap((source) => {
    const row = source.rows?.[candidate] ?? candidate;
    return row < 0 ? [] : { source, contributions: source.explain(row).contributions };
  });
  return (kind) => {
    let total = 0;
    for (const { source, contributions } of explained) {
      for (let column = 0; column < contributions.length; column++)
        if (source.kindOfColumn[column] === kind) total += source.weight * contributions[column];
    }
    return total;
  };
}

function* heardFacts({ sources }: Analysis, candidate: number): Generator<Fact> {
  // The last source is the one that heard the audio, which outranks a transcript's times.
  const measure = (name: string) => {
    const source = sources.findLast(({ table }) => name in table.columns);
    return toThousandths(source?.table.columns[name][source.rows?.[candidate] ?? candidate] ?? Number.NaN);
  };
  const seconds = measure("pause.seconds");
  if (seconds >= LEAST.pauseSeconds) yield { kind: "pause", text: `${seconds.toFixed(1)} s pause`, seconds };
  const music = measure("music.seconds");
  if (music > 0) yield { kind: "music", text: "music", seconds: music };
  const deviations = measure("pitch.reset1");
  if (deviations >= LEAST.pitchDeviations) yield { kind: "pitch", text: "pitch reset", deviations };
  const decibels = measure("intensity.reset1");
  if (decibels >= LEAST.decibels) yield { kind: "intensity", text: "louder start", decibels };
  const distance = measure("voice.distance");
  if (distance >= LEAST.voiceDistance) yield { kind: "voice", text: "change of voice", distance };
}

function* writtenFacts(analysis: Analysis, candidate: number): Generator<Fact> {
  if (!analysis.text) return;
  const { wording } = analysis.text;
  const { tokens, speakers, tokensPerWord } = wording;
  const token = analysis.text.tokens[candidate];
  const end = analysis.text.tokens[candidate + 1] ?? tokens.ids.length;

  const { cosine, median } = similaritiesOf(analysis);
  if (cosine[candidate] < median || cosine[candidate] === 0) {
    const [similarity, usualSimilarity] = [cosine[candidate], median].map(toThousandths);
    yield { kind: "vocabulary", text: "vocabulary change", similarity, usualSimilarity };
  }
  if (speakers && speakers[textOfToken(tokens, token)] !== speakers[textOfToken(tokens, token - 1)])
    yield { kind: "speaker", text: "change of speaker" };
  if (tokens.marks[end - 1] === Mark.question) yield { kind: "question", text: "a question is asked" };

  let to = Math.min(token + Math.round(OPENING_WORDS * tokensPerWord), end);
  const comma = tokens.marks.subarray(token + 2, to).findIndex((mark) => mark !== Mark.none);
  if (comma >= 0) to = token + 3 + comma;
  // Without spaces, the cut may fall inside a word, and the reader should see that there is more.
  const goesOn = to < end && comma < 0 && isUnspaced(tokens.forms[tokens.ids[to - 1]]);
  const words = quote(wording, token, to) + (goesOn ? "…" : "");
  if (to > token) yield { kind: "phrase", text: `opens with “${words}”`, words };
}
