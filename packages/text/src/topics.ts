import type { Lexicon } from "./lexicon.ts";
import type { Terms } from "./terms.ts";

/** Sums of term vectors between places, from which the topic of any run of text is one subtraction away. */
export class Topics {
  readonly #sums: Float32Array;
  readonly #width: number;

  /** `places` ascend from 0 to the number of tokens. `entries` are the terms' entries in the lexicon. */
  constructor({ ids }: Terms, places: ArrayLike<number>, lexicon: Lexicon, entries: Int32Array) {
    const { vectors } = lexicon;
    const width = vectors.length / Math.max(1, lexicon.hashes.length);
    const sums = new Float32Array(places.length * width);
    const total = new Int32Array(width);
    for (let place = 1, token = 0; place < places.length; place++) {
      for (; token < places[place]; token++) {
        const vector = entries[ids[token]] * width;
        if (vector < 0) continue;
        for (let axis = 0; axis < width; axis++) total[axis] += vectors[vector + axis];
      }
      sums.set(total, place * width);
    }
    // What the whole text is about says nothing of where it changes, so it is taken out.
    for (let place = 1; place < places.length; place++) {
      const share = places[place] / ids.length;
      for (let axis = 0; axis < width; axis++) sums[place * width + axis] -= share * total[axis];
    }
    this.#sums = sums;
    this.#width = width;
  }

  /** The cosine between the text from one place to a second and that from a third to a fourth; NaN if one is empty. */
  cosine(leftFrom: number, leftTo: number, rightFrom: number, rightTo: number): number {
    const sums = this.#sums;
    const width = this.#width;
    let dot = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let axis = 0; axis < width; axis++) {
      const left = sums[leftTo * width + axis] - sums[leftFrom * width + axis];
      const right = sums[rightTo * width + axis] - sums[rightFrom * width + axis];
      dot += left * right;
      leftSquares += left * left;
      rightSquares += right * right;
    }
    return dot / Math.sqrt(leftSquares * rightSquares);
  }
}
