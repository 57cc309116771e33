import fc from "fast-check";
import { expect, test } from "vitest";
import { detectLanguage, Mark, tokenize } from "./index.ts";

const formsOf = (...texts: string[]) => {
  const { ids, forms } = tokenize(texts);
  return Array.from(ids, (id) => forms[id]);
};

test.each([
  ["Don’t pay 1,200.50 for it", ["don't", "pay", "1,200.50", "for", "it"]],
  ["用iPhone拍８張", ["用", "iphone", "拍", "8", "张"]],
  ["ＡＢＣ café", ["abc", "café"]],
  ["𠮷野家 🙂", ["𠮷", "野", "家"]],
  ["… !", []],
])("%s has the tokens %j", (text, forms) => {
  expect(formsOf(text)).toEqual(forms);
});

test("traditional and simplified script are one", () => {
  expect(formsOf("臺灣經濟裡的問題")).toEqual(formsOf("台湾经济里的问题"));
});

test("each token has the strongest mark after it, and not every point is a stop", () => {
  const { none, comma, stop, question } = Mark;
  expect([...tokenize(["Dr. Wu uses node.js, daily. Really?!", "好，走。"]).marks]).toEqual([
    ...[none, none, none, none, comma, stop, question],
    ...[comma, stop],
  ]);
});

test("texts are tokenised as they would be alone, and each token is where its offset says", () => {
  const check = (texts: string[]) => {
    const { offsets, textStarts } = tokenize(texts);
    expect(formsOf(...texts)).toEqual(texts.flatMap((text) => formsOf(text)));
    for (const [index, text] of texts.entries()) {
      const own = Array.from(offsets.subarray(textStarts[index], textStarts[index + 1]));
      expect(own.map((offset) => formsOf(text.slice(offset))[0])).toEqual(formsOf(text));
    }
  };
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(..."a1 .,'中。é") }),
  );
  fc.assert(fc.property(fc.array(texts), check), { seed: 1, numRuns: 300 });
});

test.each([
  ["We have the results of the vote", "en"],
  ["今天的 podcast 聊聊咖啡", "zh"],
  ["今日はコーヒーの話をします", "ja"],
  ["Das ist nicht der Weg", "de"],
  ["Nous sommes dans la ville", "fr"],
  ["Huomenna sataa lunta", undefined],
  ["", undefined],
])("%j is in %s", (text, language) => {
  expect(detectLanguage(tokenize([text]))).toBe(language);
});
