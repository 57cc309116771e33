import { expect, test } from "vitest";
import { findTerms, hashText, inverseFrequencies, loadStemmer, tokenize } from "./index.ts";

const termsOf = async (text: string, language: string) =>
  findTerms(tokenize([text]), await loadStemmer(language));

test("the forms of a word are one term", async () => {
  const { ids } = await termsOf("connect ferry Connected connections ferries ferry's", "en");
  expect([...ids]).toEqual([0, 1, 0, 0, 1, 1]);
});

test("in a language without a stemmer, a word's first six letters stand for it", async () => {
  expect([...(await termsOf("kirjasto kirjastossa kirja", "fi")).ids]).toEqual([0, 0, 1]);
});

test("a character's term is the bigram that it begins, which punctuation ends", async () => {
  // 大桥 桥通 通车 车 | 大桥 桥 | 通车 车
  expect([...(await termsOf("大桥通车，大桥。通车", "zh")).ids]).toEqual([0, 1, 2, 3, 0, 4, 2, 3]);
});

test("hashes are FNV-1a, on which stored models rely", async () => {
  expect(["", "a", "foobar"].map((text) => hashText(text) >>> 0)).toEqual([
    0x811c9dc5, 0xe40c292c, 0xbf9cf968,
  ]);
  expect((await termsOf("big ferries", "en")).hashes[1]).toBe((await termsOf("ferry", "en")).hashes[0]);
});

test("a term in fewer blocks weighs more", () => {
  const weights = inverseFrequencies(findTerms(tokenize(["a b a c a c"]), String), 2);
  expect([...weights]).toEqual([4 / 3, 4, 2].map((ratio) => expect.closeTo(Math.log(ratio), 5)));
});
