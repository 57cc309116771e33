import type { Terms } from "./terms.ts";

export interface WindowOptions {
  /** Tokens on each side of a place. Near an end of the text, that side has fewer. */
  windowLength: number;
  /** Each term's weight in the cosine, such as its inverse document frequency. */
  weights: Float32Array;
  /** Counts a term by the square root of its frequency, so that one repeated word does not decide. */
  dampen?: boolean;
}

/** How alike the two sides of each place are, from 0 to 1; 0 where a side is empty. */
export interface Similarity {
  /** The cosine of the tf-idf vectors. */
  cosine: Float32Array;
  /** The tokens that the sides share, over the length of the shorter. */
  overlap: Float32Array;
}

/**
 * Compares the windows before and after each place, a place being the token that a boundary would precede.
 * Places ascend. The windows slide a token at a time, so the cost is linear whatever their length.
 */
export function slidingSimilarity(
  terms: Terms,
  places: ArrayLike<number>,
  options: WindowOptions,
): Similarity {
  const { ids } = terms;
  const { windowLength, weights, dampen = false } = options;
  const strength = Float64Array.from({ length: windowLength + 2 }, (_, count) =>
    dampen ? Math.sqrt(count) : count,
  );
  const left = new Int32Array(terms.hashes.length);
  const right = new Int32Array(terms.hashes.length);
  // The dot product, the shared count and each side's squared norm; in an array, so that updates do not allocate.
  const sums = new Float64Array(4);

  function move(side: Int32Array, other: Int32Array, norm: number, term: number, step: number): void {
    const count = side[term];
    const change = (strength[count + step] - strength[count]) * weights[term] * weights[term];
    sums[0] += change * strength[other[term]];
    sums[1] += Math.min(count + step, other[term]) - Math.min(count, other[term]);
    sums[norm] += change * (strength[count + step] + strength[count]);
    side[term] = count + step;
  }

  for (let token = 0; token < Math.min(windowLength, ids.length); token++)
    move(right, left, 3, ids[token], 1);
  const cosine = new Float32Array(places.length);
  const overlap = new Float32Array(places.length);
  for (let index = 0, token = 0; index < places.length; index++) {
    for (; token < places[index]; token++) {
      move(right, left, 3, ids[token], -1);
      move(left, right, 2, ids[token], 1);
      if (token >= windowLength) move(left, right, 2, ids[token - windowLength], -1);
      if (token + windowLength < ids.length) move(right, left, 3, ids[token + windowLength], 1);
    }
    // The shared count is exact, while the other sums carry rounding that would show where they should be 0.
    if (sums[1] === 0) continue;
    overlap[index] = sums[1] / Math.min(windowLength, token, ids.length - token);
    if (sums[0] > 1e-9) cosine[index] = sums[0] / Math.sqrt(sums[2] * sums[3]);
  }
  return { cosine, overlap };
}
