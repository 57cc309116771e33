import { Role } from "./roles.ts";
import type { Words } from "./words.ts";

/** Two logistic regressions: whether a word is in the title, and how much of the title a phrase has. */
export interface Ranker {
  words: number[];
  phrases: number[];
}

/** What is learned about titles. */
export interface TitleModel {
  /** A word table for each language. */
  tables: Record<string, string>;
  /** One for the talk of each language, and `script` for all that is read out or in another language. */
  rankers: Record<string, Ranker>;
}

/** Talk has a greater share of fillers and vague words than this, and a script a smaller. */
const LEAST_LOOSE_SHARE = 0.2;

/** The name of the ranker for a text. A script says what it is about at once, and talk comes round to it. */
export function styleOf({ entries, ids }: Words, language: string): string {
  let loose = 0;
  for (let word = 0; word < ids.length; word++) if (entries[ids[word]].role >= Role.vague) loose++;
  return loose > LEAST_LOOSE_SHARE * ids.length ? language : "script";
}

export function margin(weights: readonly number[], features: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < features.length; index++) total += weights[index] * features[index];
  return total;
}
