import { expect, test } from "vitest";
import { withoutHeading } from "./heading.ts";

const ENGLISH = [
  "the harbour ferry is running again after the storm",
  "fares will stay as they are until the spring",
];
const MANDARIN = ["青岚市第二座跨江大桥今天上午建成通车", "云溪县二十万亩水稻陆续开镰收割"];

const spoken = (texts) => withoutHeading(texts.map((text, line) => ({ text, line }))).map(({ text }) => text);

test.each([
  ["island news", ENGLISH],
  ["Island news for Tuesday the fourth of May", ENGLISH],
  ["青岚新闻", MANDARIN],
  ["青岚新闻", [MANDARIN.join("")]],
])("%s is a title above text without punctuation, whose own first line stays", (title, texts) => {
  expect(spoken([title, ...texts])).toEqual(texts);
  expect(spoken(texts)).toEqual(texts);
});

test("a short first line is speech where short lines are usual", () => {
  const talk = ["hello", "hi", ...ENGLISH, "yes", ...ENGLISH];
  expect(spoken(talk)).toEqual(talk);
});
