import type { Wording } from "../wording.ts";
import type { Columns } from "./columns.ts";
import { findPhrases, type HashWeights, type Phrases, phraseFeatures, scorePhrases } from "./phrases.ts";
import { findSentences, stageFeatures } from "./stages.ts";

/** What is said at the edges of stories, early in them and late in them. */
export interface Phrasebook {
  edges: HashWeights;
  early: HashWeights;
  late: HashWeights;
}

/** What a phrasebook looks up in a text. */
export interface Sayings {
  edges: Phrases;
  sentences: Phrases;
}

export function findSayings(wording: Wording, places: Int32Array): Sayings {
  return { edges: findPhrases(wording, places), sentences: findSentences(wording, places) };
}

/** Every feature of a transcript that was learned from labels. */
export function phrasebookFeatures(
  wording: Wording,
  places: Int32Array,
  { edges, sentences }: Sayings,
  book: Phrasebook,
): Columns {
  return {
    ...phraseFeatures(wording, places, scorePhrases(edges, book.edges)),
    ...stageFeatures(wording, places, {
      early: scorePhrases(sentences, book.early),
      late: scorePhrases(sentences, book.late),
    }),
  };
}
