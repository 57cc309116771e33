import { expect, test } from "vitest";
import { timedWords } from "./words.ts";

/** A word each 0.2 s; `_` is a pause. */
function wordsOf(spoken: string) {
  const words = spoken
    .split(" ")
    .map((text, at) => ({ text, start: at / 5, end: (at + 1) / 5 }))
    .filter(({ text }) => text !== "_");
  return timedWords({ kind: "timed", cues: [{ start: 0, end: 9, text: spoken, words }] });
}

test("timed characters are grouped into words, but never across a pause", () => {
  const words = wordsOf("今 天 天 气 ok 经 济。 发 _ 展");
  expect(words.map(({ text }) => text)).toEqual(["今天", "天气", "ok", "经济。", "发", "展"]);
  expect(words[1]).toMatchObject({ start: 0.4, end: 0.8 });
});

test("a recogniser's own words are kept", () => {
  expect(wordsOf("联合国 秘书长 今 天").map(({ text }) => text)).toEqual(["联合国", "秘书长", "今", "天"]);
});
