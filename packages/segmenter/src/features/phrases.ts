import { sigmoid } from "@storyseam/classifiers";
import { hashPair, hashText, lookUp } from "@storyseam/text";
import type { Wording } from "../wording.ts";
import { type Columns, column, Neighbourhoods, shifted, zScores } from "./columns.ts";
import { speakerOfTokens } from "./turns.ts";

/** The hashed n-grams around each candidate: row `r` has those from `offsets[r]` up to `offsets[r + 1]`. */
export interface Phrases {
  offsets: Int32Array;
  hashes: Int32Array;
}

/** A linear model over hashes. Each known hash adds `scale` times its weight. */
export interface HashWeights {
  /** Ascending. */
  hashes: Int32Array;
  weights: Int8Array;
  scale: number;
  bias: number;
}

const NEAR_WORDS = 5;
const FAR_WORDS = 20;
const LONGEST_EDGE = 4;
/** The same n-gram means something else in each place, so each has a hash of its own. */
const Zone = { opening: 1, closing: 2, nearAfter: 3, nearBefore: 4, farAfter: 5, farBefore: 6 };

/** Each distinct token's hash. All numbers of one length are one token. */
export function formHashes({ tokens }: Wording): Int32Array {
  return Int32Array.from(tokens.forms, (form) => hashText(form < ":" ? form.replace(/\d/g, "0") : form));
}

export function tokenHashes(wording: Wording): Int32Array {
  const ofForms = formHashes(wording);
  return wording.tokens.ids.map((id) => ofForms[id]);
}

/** The n-grams that might open the story after each candidate, and close the one before. */
export function findPhrases(wording: Wording, places: Int32Array): Phrases {
  const own = tokenHashes(wording);
  const near = Math.round(NEAR_WORDS * wording.tokensPerWord);
  const far = Math.round(FAR_WORDS * wording.tokensPerWord);
  const offsets = new Int32Array(places.length + 1);
  const hashes = new Int32Array(places.length * 2 * (LONGEST_EDGE + 2 * far));
  let count = 0;
  for (const [row, place] of places.entries()) {
    for (const step of [1, -1]) {
      const first = step > 0 ? place : place - 1;
      const room = step > 0 ? own.length - place : place;
      let edge = step > 0 ? Zone.opening : Zone.closing;
      for (let distance = 0; distance < Math.min(LONGEST_EDGE, room); distance++) {
        edge = hashPair(edge, own[first + step * distance]);
        hashes[count++] = edge;
      }
      // The far zone ends with the sentence, so that a long one's neighbours do not borrow its words.
      const sentence = Math.abs((places[row + step] ?? Infinity) - place);
      for (let distance = 0; distance < Math.min(far, room, Math.max(sentence, 2 * near)); distance++) {
        const token = first + step * distance;
        const isNear = distance < near;
        const zone =
          step > 0 ? (isNear ? Zone.nearAfter : Zone.farAfter) : isNear ? Zone.nearBefore : Zone.farBefore;
        const single = hashPair(zone, own[token]);
        hashes[count++] = single;
        if (distance + 1 < room) hashes[count++] = hashPair(single, own[token + step]);
      }
    }
    offsets[row + 1] = count;
  }
  return { offsets, hashes: hashes.subarray(0, count) };
}

/** Each row's log-odds. */
export function scorePhrases({ offsets, hashes }: Phrases, model: HashWeights): Float32Array {
  const entries = lookUp(model.hashes, hashes);
  return column(offsets.length - 1, (row) => {
    let total = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (entries[at] >= 0) total += model.weights[entries[at]];
    return model.bias + model.scale * total;
  });
}

/** Each candidate's phrase score by itself, among its neighbours', and as a mark of its speaker. */
export function phraseFeatures(wording: Wording, places: Int32Array, scores: Float32Array): Columns {
  const z = zScores(scores);
  const chances = scores.map(sigmoid);
  const meanChance = chances.reduce((total, chance) => total + chance, 0) / chances.length;
  const lifts = chances.map((chance) => chance / meanChance);
  const columns: Columns = {
    "phrase.score": scores,
    "phrase.z": z,
    "phrase.previous": shifted(z, -1),
    "phrase.next": shifted(z, 1),
    "phrase.secondBefore": shifted(z, -2),
    "phrase.secondAfter": shifted(z, 2),
  };
  for (const words of [50, 200]) {
    const around = new Neighbourhoods(places, words * wording.tokensPerWord);
    const peaks = around.peaks(z, -3);
    const sums = around.sums(z);
    columns[`phrase.overPeakBefore${words}`] = z.map((value, row) => value - peaks.before[row]);
    columns[`phrase.overPeakAfter${words}`] = z.map((value, row) => value - peaks.after[row]);
    columns[`phrase.meanBefore${words}`] = sums.before.map(
      (total, row) => total / (row - around.from[row] + 1),
    );
    columns[`phrase.meanAfter${words}`] = sums.after.map((total, row) => total / (around.to[row] - row));
  }
  if (!wording.speakers) return columns;

  // Whoever leads the talk opens most stories, and shows it by saying most of the opening phrases.
  const speakerOf = speakerOfTokens(wording, wording.speakers);
  const people: { lift: number; count: number }[] = [];
  for (const [row, place] of places.entries()) {
    people[speakerOf[place]] ??= { lift: 10, count: 10 };
    people[speakerOf[place]].lift += lifts[row];
    people[speakerOf[place]].count++;
  }
  const who = (row: number) => people[speakerOf[places[row]]];
  return { ...columns, "speaker.leads": column(places.length, (row) => who(row).lift / who(row).count) };
}
