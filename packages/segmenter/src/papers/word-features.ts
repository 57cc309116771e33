import { measureWords, relativeToMean, type WordProsody } from "@storyseam/audio";
import type { FeatureTable, Recording, TimeSpan, Word } from "@storyseam/core";
import { hashText, inverseFrequencies, slidingSimilarity, tokenize } from "@storyseam/text";
import { type Hearing, middleOf } from "../features/syllables.ts";
import { type AddedFeatures, measureAdded, withAdded } from "./added-features.ts";
import { hear } from "./hearing.ts";
import { timedWords } from "./words.ts";

const LONG_WINDOW_WORDS = 50;
const SHORT_WINDOW_WORDS = 30;

/** The word-prosody paper's candidates in one recording: the end of each word but the last. */
export interface MeasuredWords {
  hearing: Hearing & { notes: string[] };
  /** The silence after each, which may have no length. A story would begin at its end. */
  gaps: TimeSpan[];
  /** Every word, in the form under which its spellings are one. */
  terms: string[];
  prosody: WordProsody;
  speakers: Int32Array;
  similarity: FeatureTable["columns"];
  added: FeatureTable["columns"];
}

/** Measures how each word is spoken, and how alike the words before and after it are. */
export async function measureTimedWords(
  recording: Recording,
  features?: AddedFeatures,
): Promise<MeasuredWords> {
  const hearing = await hear(recording);
  const words = timedWords(recording.transcript).filter(({ start }) => start < hearing.audio.seconds);
  let latestEnd = 0;
  const gaps = words.slice(1).map((next, word) => {
    latestEnd = Math.max(latestEnd, words[word].end);
    return { start: Math.min(latestEnd, next.start), end: next.start };
  });
  const terms = termsOf(words);
  const places = Float64Array.from(gaps, ({ end }) => end);
  return {
    hearing,
    gaps,
    terms,
    prosody: measureWords(hearing.audio, words),
    speakers: Int32Array.from(words, (word) => hearing.speakerAt(middleOf(word))),
    similarity: similarityAfterEach(terms),
    added: measureAdded(recording, places, features),
  };
}

function termsOf(words: Word[]): string[] {
  const { ids, forms, textStarts } = tokenize(words.map(({ text }) => text));
  return words.map((_, word) =>
    Array.from(ids.subarray(textStarts[word], textStarts[word + 1]), (id) => forms[id]).join(""),
  );
}

/** As in the paper, no word is stemmed or stopped. */
function similarityAfterEach(words: string[]): FeatureTable["columns"] {
  const numbers = new Map([...new Set(words)].map((word, id) => [word, id]));
  const ids = Int32Array.from(words, (word) => numbers.get(word) ?? 0);
  const terms = { ids, hashes: Int32Array.from(numbers.keys(), hashText) };
  const weights = inverseFrequencies(terms, LONG_WINDOW_WORDS);
  const places = [...ids.keys()].slice(1);
  const long = slidingSimilarity(terms, places, { windowLength: LONG_WINDOW_WORDS, weights });
  const short = slidingSimilarity(terms, places, { windowLength: SHORT_WINDOW_WORDS, weights });
  return { "text.cosine50": long.cosine, "text.cosine30": short.cosine, "text.overlap50": long.overlap };
}

/** The paper's features, each named for its class. Words are normalised within `groups`, by default their speakers. */
export function wordTable(
  measured: MeasuredWords,
  groups: ArrayLike<number> = measured.speakers,
): FeatureTable {
  const { gaps, prosody, similarity, added } = measured;
  const own: FeatureTable["columns"] = {};
  const measures = { pitch: prosody.f0Hz, intensity: prosody.intensityDb, duration: prosody.seconds };
  for (const [name, values] of Object.entries(measures)) {
    const relative = relativeToMean(values, groups);
    own[`${name}.relative`] = relative.subarray(0, gaps.length);
    own[`${name}.change`] = relative.subarray(1).map((next, word) => next - relative[word]);
  }
  own["duration.seconds"] = prosody.seconds.subarray(0, gaps.length);
  own["silence.seconds"] = Float32Array.from(gaps, ({ start, end }) => end - start);
  return { rowCount: gaps.length, columns: withAdded({ ...own, ...similarity }, added) };
}
