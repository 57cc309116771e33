// Rebuilds packages/text/src/titles/learned.json from the folders given, whose references have titles.
import { writeFileSync } from "node:fs";
import { fitLogistic } from "@storyseam/classifiers";
import type { LabelledRecording } from "@storyseam/core";
import { firstAtLeast } from "../../packages/segmenter/src/sorted.ts";
import { readWording } from "../../packages/segmenter/src/wording.ts";
import { type Ranker, styleOf, type TitleModel } from "../../packages/text/src/titles/model.ts";
import { phraseFeatures, shortlistPhrases } from "../../packages/text/src/titles/phrases.ts";
import { weighWords } from "../../packages/text/src/titles/titler.ts";
import { findTopicalWords } from "../../packages/text/src/titles/topical-words.ts";
import { findWords, type Words } from "../../packages/text/src/titles/words.ts";
import { readTitled, rouge1, unitsOf } from "./titled-stories.ts";
import { type Example, learnWordTable, spelledTitle, spelling } from "./word-facts.ts";

const OUT = new URL("../../packages/text/src/titles/learned.json", import.meta.url);
/** A few dozen weights need no more stories than this. */
const MOST_STORIES = 2500;

interface Row {
  features: number[];
  /** From 0 to 1. */
  target: number;
}

async function exampleOf({ transcript, reference }: LabelledRecording): Promise<Example[]> {
  if (!transcript) return [];
  const text = await readWording(transcript);
  const tokenAt = (place: number) =>
    text.times
      ? firstAtLeast(text.times.starts, place)
      : text.tokens.textStarts[firstAtLeast(text.lines ?? [], place)];
  const edges = [0, ...reference.boundaries.map(tokenAt), text.tokens.ids.length];
  const stories = (reference.titles ?? []).map((title, at) => ({
    title: unitsOf(title),
    from: edges[at],
    to: edges[at + 1],
  }));
  return [{ text, stories }];
}

/** Logistic regression on shares: a row counts as a positive by its target, and as a negative by the rest. */
function fitWeights(rows: Row[]): number[] {
  const halves = rows
    .flatMap(({ features, target }) => [
      { features, label: 1, weight: target },
      { features, label: 0, weight: 1 - target },
    ])
    .filter(({ weight }) => weight > 0);
  const columns = Object.fromEntries(
    rows[0].features
      .slice(1)
      .map((_, at) => [`f${at}`, Float32Array.from(halves, ({ features }) => features[at + 1])]),
  );
  const { bias, means, coefficients } = fitLogistic(
    { rowCount: halves.length, columns },
    Uint8Array.from(halves, ({ label }) => label),
    { weights: Float32Array.from(halves, ({ weight }) => weight), tolerance: 1e-6 },
  );
  const constant = coefficients.reduce((sum, weight, at) => sum - weight * means[at], bias);
  return [constant, ...coefficients].map((weight) => Number(weight.toFixed(3)));
}

function fitRanker(texts: (Example & { words: Words })[]): Ranker {
  const titled = texts
    .flatMap(({ text, words, stories }) => {
      const chances = new Float32Array(words.stemCounts.length);
      return stories.map(({ title, from, to }) => {
        const story = { from: firstAtLeast(words.starts, from), to: firstAtLeast(words.starts, to), chances };
        return { text, words, title, story };
      });
    })
    .filter(({ title }) => title.length > 0);
  const sample = titled.filter((_, at) => at % Math.ceil(titled.length / MOST_STORIES) === 0);
  const wordWeights = fitWeights(
    sample.flatMap(({ text, words, title, story }) =>
      findTopicalWords(words, story.from, story.to).map(({ first, features }) => ({
        features,
        target: Number(spelledTitle(title).includes(spelling(text, words, first))),
      })),
    ),
  );
  const phraseRows = sample.flatMap(({ text: { tokens }, words, title, story }) => {
    weighWords(words, story, wordWeights);
    return shortlistPhrases(words, tokens, story).map((phrase) => {
      const ids = tokens.ids.subarray(words.starts[phrase.from], words.starts[phrase.to]);
      const target = rouge1(
        title,
        Array.from(ids, (id) => tokens.forms[id]),
      );
      return { features: phraseFeatures(words, story, phrase), target };
    });
  });
  return { words: wordWeights, phrases: fitWeights(phraseRows) };
}

const corpora: Example[][] = [];
for (const folder of process.argv.slice(2))
  corpora.push((await Promise.all((await readTitled(folder)).map(exampleOf))).flat());

const model: TitleModel = { tables: {}, rankers: {} };
const heldOut: (Example & { words: Words })[] = [];
for (const language of ["en", "zh"]) {
  const own = corpora.map((corpus) => corpus.filter(({ text }) => text.language === language));
  // The platform's dictionary gives a first table, and the words that this finds give the one that is kept.
  const first = learnWordTable(language, own.flat(), ({ text }) => findWords(text, ""));
  const wordsOf = ({ text }: Example) => findWords(text, first);
  model.tables[language] = learnWordTable(language, own.flat(), wordsOf);
  // The rankers must not see words whose facts were counted from the very titles that they are to predict.
  const halves = (half: number) =>
    own.flatMap((corpus) => corpus.filter((_, at) => Math.floor((2 * at) / corpus.length) === half));
  for (const half of [0, 1]) {
    const table = learnWordTable(language, halves(1 - half), wordsOf);
    heldOut.push(...halves(half).map((example) => ({ ...example, words: findWords(example.text, table) })));
  }
}
for (const style of ["en", "zh", "script"]) {
  const texts = heldOut.filter(({ text, words }) => styleOf(words, text.language) === style);
  if (texts.length === 0)
    throw new Error("titled English talk, Mandarin talk and scripted speech are all needed");
  console.error(`${style}: ${texts.length} recordings`);
  model.rankers[style] = fitRanker(texts);
}
writeFileSync(OUT, JSON.stringify(model));
