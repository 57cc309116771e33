// A story's first minute and its last each have their own way of speaking, beyond the phrases at its very edges.
import { hashPair } from "@storyseam/text";
import type { Wording } from "../wording.ts";
import { type Columns, Neighbourhoods, zScores } from "./columns.ts";
import { type Phrases, tokenHashes } from "./phrases.ts";

const LONGEST_SENTENCE_TOKENS = 80;
const REACH_WORDS = [40, 120];

/** The tokens, and pairs of tokens, of the sentence at each candidate. */
export function findSentences(wording: Wording, places: Int32Array): Phrases {
  const own = tokenHashes(wording);
  const offsets = new Int32Array(places.length + 1);
  const hashes = new Int32Array(2 * own.length);
  let count = 0;
  for (let row = 0; row < places.length; row++) {
    const end = Math.min(places[row + 1] ?? own.length, places[row] + LONGEST_SENTENCE_TOKENS);
    for (let token = places[row]; token < end; token++) {
      hashes[count++] = own[token];
      if (token + 1 < own.length) hashes[count++] = hashPair(own[token], own[token + 1]);
    }
    offsets[row + 1] = count;
  }
  return { offsets, hashes: hashes.subarray(0, count) };
}

/** How much the sentence at each candidate, and those on each side, sound like a story's early and its late part. */
export function stageFeatures(
  { tokensPerWord }: Wording,
  places: Int32Array,
  scores: Record<"early" | "late", Float32Array>,
): Columns {
  const columns: Columns = { "phrase.early": zScores(scores.early), "phrase.late": zScores(scores.late) };
  for (const words of REACH_WORDS) {
    const around = new Neighbourhoods(places, words * tokensPerWord);
    for (const name of ["phrase.early", "phrase.late"]) {
      const own = columns[name];
      const { before, after } = around.sums(own);
      columns[`${name}Before${words}`] = before.map(
        (total, row) => total / Math.sqrt(row - around.from[row] + 1),
      );
      columns[`${name}After${words}`] = after.map(
        (total, row) => (total + own[row]) / Math.sqrt(around.to[row] - row),
      );
    }
  }
  return columns;
}
