import {
  findEchoes,
  inverseFrequencies,
  type Lexicon,
  languageShares,
  lookUp,
  slidingSimilarity,
  Topics,
} from "@storyseam/text";
import { nearest } from "../sorted.ts";
import type { Wording } from "../wording.ts";
import { type Columns, column, Neighbourhoods, shifted, zScores } from "./columns.ts";

const COSINE_WORDS = [15, 40, 100, 250, 600];
const ECHO_WORDS = [30, 150, 800];
const TOPIC_WORDS = [40, 120, 350];

/** Each term's weight: high if it is rare in this text and, where there is a lexicon, in the language. */
function termWeights({ terms, tokensPerWord }: Wording, lexicon: Lexicon | undefined): Float32Array {
  const weights = inverseFrequencies(terms, Math.round(40 * tokensPerWord));
  // The scale must not depend on the text's length.
  const greatest = weights.reduce((most, weight) => Math.max(most, weight), 1e-6);
  const shares = lexicon && languageShares(lexicon, lookUp(lexicon.hashes, terms.hashes));
  return weights.map(
    (weight, term) => weight / greatest / (shares ? 1 + shares[term] * 2000 * tokensPerWord : 1),
  );
}

/** How far the vocabulary changes at each candidate, at scales from a sentence to minutes. */
export function vocabularyFeatures(
  wording: Wording,
  places: Int32Array,
  lexicon: Lexicon | undefined,
): Columns {
  const weights = termWeights(wording, lexicon);
  const columns: Columns = {};
  for (const words of COSINE_WORDS) {
    const windowLength = Math.round(words * wording.tokensPerWord);
    const { cosine, overlap } = slidingSimilarity(wording.terms, places, {
      windowLength,
      weights,
      dampen: true,
    });
    Object.assign(
      columns,
      valleyFeatures(`vocabulary.cosine${words}`, cosine.map(Math.sqrt), places, windowLength),
    );
    if (words <= 100) columns[`vocabulary.cosine${words}`] = cosine;
    if (words === 40) columns["vocabulary.overlap40"] = zScores(overlap);
  }
  for (const words of ECHO_WORDS) Object.assign(columns, echoFeatures(wording, places, weights, words));
  return { ...columns, ...(lexicon && topicFeatures(wording, places, lexicon)) };
}

/** A similarity against the whole recording's, against that nearby, and as the depth of its valley. */
function valleyFeatures(name: string, similarity: Float32Array, places: Int32Array, reach: number): Columns {
  const z = zScores(similarity);
  const around = new Neighbourhoods(places, Math.max(reach, 60));
  const { before, after } = around.peaks(z, -3);
  const close = new Neighbourhoods(places, reach / 4).means(z);
  return {
    [`${name}Z`]: z,
    [`${name}Depth`]: column(z.length, (row) => Math.min(before[row], after[row]) - z[row]),
    [`${name}Dip`]:
      reach > 100
        ? close.map((mean, row) => mean - z[row])
        : around.means(z).map((mean, row) => mean - z[row]),
    [`${name}Slope`]: column(z.length, (row) => (z[row + 1] ?? z[row]) - (z[row - 1] ?? z[row])),
  };
}

/** Whether the text on each side of a candidate points to the past or to the future. */
function echoFeatures(wording: Wording, places: Int32Array, weights: Float32Array, words: number): Columns {
  const { terms, tokensPerWord } = wording;
  const { past, future } = findEchoes(terms, { weights, reach: words * tokensPerWord });
  const tokenCount = terms.ids.length;
  const rows = places.length;
  const clamp = (token: number) => Math.max(0, Math.min(tokenCount, Math.round(token)));
  const scale = past[tokenCount] / tokenCount + 1e-6;
  const mean = (totals: Float64Array, from: number, to: number) =>
    (totals[clamp(to)] - totals[clamp(from)]) / (clamp(to) - clamp(from) + 5) / scale;
  const lean = (from: number, to: number) => mean(future, from, to) - mean(past, from, to);
  const next = (row: number) => places[row + 1] ?? tokenCount;
  const previous = (row: number) => places[row - 1] ?? 0;
  const span = Math.min(words, 120) * tokensPerWord;
  const leanAfter = column(rows, (row) => lean(places[row], next(row)));
  const spanAfter = column(rows, (row) => lean(places[row], places[row] + span / 2));
  const spanBefore = column(rows, (row) => lean(places[row] - span / 2, places[row]));
  const name = `vocabulary.echo${words}`;
  return {
    [`${name}OfPast`]: column(rows, (row) => mean(past, places[row], next(row))),
    [`${name}OfFuture`]: column(rows, (row) => mean(future, previous(row), places[row])),
    [`${name}LeanAfter`]: leanAfter,
    [`${name}LeanNext`]: shifted(leanAfter, 1),
    [`${name}LeanBefore`]: column(rows, (row) => lean(previous(row), places[row])),
    [`${name}SpanAfter`]: spanAfter,
    [`${name}SpanBefore`]: spanBefore,
    [`${name}Turn`]: column(
      rows,
      (row) => lean(places[row], places[row] + span) - lean(places[row] - span, places[row]),
    ),
  };
}

/** The same comparisons by term vectors, which see a topic go on in other words. */
function topicFeatures({ terms, tokensPerWord }: Wording, places: Int32Array, lexicon: Lexicon): Columns {
  const edges = Int32Array.from([0, ...places, terms.ids.length]);
  const topics = new Topics(terms, edges, lexicon, lookUp(lexicon.hashes, terms.hashes));
  const rows = places.length;
  // Row r is edge r + 1.
  const back = (row: number, reach: number) => Math.min(row, nearest(edges, places[row] - reach));
  const ahead = (row: number, reach: number) => Math.max(row + 2, nearest(edges, places[row] + reach));
  const adjacent = column(rows, (row) => topics.cosine(row, row + 1, row + 1, row + 2));
  const columns: Columns = {
    "topic.adjacent": adjacent,
    "topic.adjacentNext": shifted(adjacent, 1),
    "topic.adjacentBefore": shifted(adjacent, -1),
  };
  for (const words of TOPIC_WORDS) {
    const reach = words * tokensPerWord;
    const cosine = column(rows, (row) =>
      topics.cosine(back(row, reach), row + 1, row + 1, ahead(row, reach)),
    );
    Object.assign(columns, valleyFeatures(`topic.cosine${words}`, cosine, places, reach));
  }
  const reach = 80 * tokensPerWord;
  const toPast = column(rows, (row) => topics.cosine(back(row, reach), row + 1, row + 1, row + 2));
  const toFuture = column(rows, (row) => topics.cosine(row, row + 1, row + 1, ahead(row, reach)));
  return {
    ...columns,
    "topic.afterToPast": toPast,
    "topic.beforeToFuture": toFuture,
    "topic.leanAfter": column(rows, (row) => toFuture[row + 1] - toPast[row]),
    "topic.leanBefore": column(rows, (row) => toFuture[row] - toPast[row - 1]),
  };
}
