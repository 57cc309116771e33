import { seededRandom } from "@storyseam/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findTerms, hashText, languageShares, learnLexicon, lookUp, Topics, tokenize } from "./index.ts";

const TOPICS = ["sea", "farm", "book", "law"];
const WORDS_PER_TOPIC = 400;
const termsOf = (words: string[]) => findTerms(tokenize([words.join(" ")]), String);

/** Each text has a long passage on each topic. One word in five is "the", and each text has a name of its own. */
const random = seededRandom(1);
const passage = (topic: string) =>
  Array.from({ length: 400 }, (_, at) =>
    at % 5 === 0 ? "the" : topic + Math.floor(random() * WORDS_PER_TOPIC),
  );
const TEXTS = Array.from({ length: 40 }, (_, text) => termsOf([`name${text}`, ...TOPICS.flatMap(passage)]));
const OPTIONS = { size: 2000, width: 8 };
const LEXICON = learnLexicon(TEXTS, OPTIONS);

test("looking up agrees with a plain search", () => {
  const numbers = fc.uniqueArray(fc.integer({ min: -20, max: 20 }));
  const check = (known: number[], sought: number[]) => {
    const ascending = Int32Array.from(known).sort();
    expect([...lookUp(ascending, Int32Array.from(sought))]).toEqual(
      sought.map((hash) => ascending.indexOf(hash)),
    );
  };
  fc.assert(fc.property(numbers, numbers, check), { seed: 1 });
});

test("a lexicon knows how common terms are, and leaves out one text's names", () => {
  const entries = lookUp(LEXICON.hashes, Int32Array.from(["the", "sea1", "name1"], hashText));
  const [common, topical, unknown] = languageShares(LEXICON, entries);
  expect(entries[2]).toBe(-1);
  expect(common).toBeCloseTo(0.2, 1);
  expect(unknown).toBeGreaterThan(0);
  expect(unknown).toBeLessThan(topical);
});

test("passages of one topic are alike, though they share no word", () => {
  const words = (topic: string, from: number) => Array.from({ length: 50 }, (_, at) => topic + (from + at));
  const terms = termsOf([...words("sea", 0), ...words("sea", 50), ...words("farm", 0), ...words("law", 0)]);
  const topics = new Topics(terms, [0, 50, 100, 150, 200], LEXICON, lookUp(LEXICON.hashes, terms.hashes));
  expect(topics.cosine(0, 1, 1, 2)).toBeGreaterThan(0.5);
  expect(topics.cosine(1, 2, 2, 3)).toBeLessThan(0);
});

test("the same texts teach the same lexicon", () => {
  expect(learnLexicon(TEXTS, OPTIONS)).toEqual(LEXICON);
});
