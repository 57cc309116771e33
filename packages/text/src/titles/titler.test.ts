import fc from "fast-check";
import { expect, test } from "vitest";
import { detectLanguage, findTerms, loadStemmer, quote, Titler, tokenize } from "../index.ts";
import { factsOf, packWordTable, UNKNOWN_WORD } from "./word-table.ts";

/** A heading for each text. */
async function headingsOf(...texts: string[]) {
  const tokens = tokenize(texts);
  const language = detectLanguage(tokens) ?? "und";
  const terms = findTerms(tokens, await loadStemmer(language));
  return new Titler({ texts, tokens, terms, language }).headings([...tokens.textStarts]);
}

const TALK = [
  "Um, yeah, so, okay, the next one is from Maria. How do you cache images offline? And I think, you know, it's really a service worker that does it. You cache the images once, and then you're good.",
  "All right, so, like, let's talk about sourdough starters. I mean, I just feed my starter every day, and it's, uh, it's kind of a lot. But sourdough is worth it.",
];
const NEWS = [
  "各位听众，下面来看体育方面的消息。市女排昨晚晋级全国决赛。女排队员连胜三局，决赛将在周六举行。",
  "记者从市交通部门了解到，跨江大桥今天建成通车。大桥全长三公里，通车以后车程缩短一半。",
];

test("talk is titled by its question or its subject, without fillers", async () => {
  const [first, second] = await headingsOf(...TALK);
  expect(first.title).toBe("How do you cache images offline?");
  expect(second.title).toBe("Sourdough starters");
  expect(second.keywords.slice(0, 2).sort()).toEqual(["sourdough", "starters"]);
});

test("news is titled by what happened, not by the anchor's link or the source", async () => {
  const headings = await headingsOf(...NEWS);
  expect(headings.map(({ title }) => title)).toEqual(["市女排昨晚晋级全国决赛", "跨江大桥今天建成通车"]);
  expect(headings[1].keywords).toContain("大桥");
});

test("a title keeps the text's script, and needs no punctuation", async () => {
  const [{ title }] = await headingsOf(
    "嗯那個我們今天就是聊聊遠程辦公的效率然後其實我覺得遠程辦公真的就是很難啊",
  );
  expect(title).toBe("遠程辦公的效率");
});

test.each([
  ["Die neue Brücke über den Fluss ist fertig. Die Brücke hat vier Spuren und ist nicht teuer.", /Brücke/],
  ["新しい橋が今日開通しました。橋の長さは三キロです。", /橋/],
  ["Uusi silta avattiin tänään liikenteelle. Silta on kolme kilometriä pitkä.", /silta/i],
])("another language gets a phrase of its own: %s", async (text, subject) => {
  const [{ title }] = await headingsOf(text);
  expect(title).toMatch(subject);
  expect(text.toLowerCase()).toContain(title.toLowerCase());
});

test("stories that say the same get different titles", async () => {
  const titles = (await headingsOf(NEWS[1], NEWS[1], NEWS[1])).map(({ title }) => title);
  expect(new Set(titles.filter(Boolean)).size).toBe(3);
});

test("no title parts a measure word from its number", async () => {
  const story = "青岚市第二座跨江大桥今天上午建成通车。这座大桥全长三公里。";
  for (const { title } of await headingsOf(story, story, story, story)) expect(title).not.toMatch(/^座/);
});

test("any text gives short titles and keywords, made of its own whole tokens", async () => {
  const spelled = (text: string) => {
    const { ids, forms } = tokenize([text]);
    return ` ${Array.from(ids, (id) => forms[id]).join(" ")} `;
  };
  const pieces = [...`${TALK[0]} e-mail 8.4% C++ “ (`.split(/(?= )/), ...NEWS[0]];
  const anyText = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: fc.constantFrom(...pieces), size: "medium" }),
  );
  const check = async (texts: string[]) => {
    for (const [index, { title, keywords }] of (await headingsOf(...texts)).entries()) {
      for (const phrase of [title, ...keywords].filter(Boolean)) {
        expect(phrase.length).toBeLessThanOrEqual(120);
        expect(spelled(texts[index])).toContain(spelled(phrase));
      }
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(anyText, { maxLength: 4 }), check), { seed: 1, numRuns: 200 });
});

test.each([
  [["up 8.4%, they said"], 0, 2, "up 8.4%"],
  [["发布《白皮书》。"], 0, 5, "发布《白皮书》"],
  [["“光谱”火箭"], 0, 4, "“光谱”火箭"],
  [["the harbour", "ferry returns"], 1, 3, "harbour ferry"],
  [["跨江", "大桥"], 0, 4, "跨江大桥"],
])("of %j, tokens %i to %i are quoted as %s", (texts, from, to, quoted) => {
  expect(quote({ texts, tokens: tokenize(texts) }, from, to)).toBe(quoted);
});

test("a word table gives back what was packed", () => {
  const facts = (at: number) => ({
    bits: 5 + at / 10,
    titleOdds: at / 25 - 2,
    closing: at / 200,
    naming: 0.1,
  });
  const hashes = Array.from({ length: 100 }, (_, at) => Math.imul(at + 1, 0x9e3779b1));
  const table = packWordTable(new Map(hashes.map((hash, at) => [hash, facts(at)])));
  for (const [at, hash] of hashes.entries()) {
    for (const [fact, value] of Object.entries(facts(at)))
      expect(Math.abs(factsOf(table, hash)[fact] - value)).toBeLessThan(
        value < 1 && fact !== "titleOdds" ? 0.01 : 0.16,
      );
  }
  expect(factsOf(table, 7)).toBe(UNKNOWN_WORD);
  expect(factsOf("", 7)).toBe(UNKNOWN_WORD);
});
