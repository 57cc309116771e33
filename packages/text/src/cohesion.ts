import type { Terms } from "./terms.ts";

export interface CohesionOptions {
  /** Each term's expected share of the tokens. A term with 0 is skipped, as a stop word would be. */
  shares: Float32Array;
  /** How many tokens' worth of trust those shares get. The less, the more a repeat counts. */
  concentration: number;
}

/**
 * Scores runs of text as stories by the Dirichlet compound multinomial (Eisenstein and Barzilay 2008, after
 * Utiyama and Isahara 2001): each term is predicted from the story so far. A score is the log of how much
 * better that predicts the run than the shares alone.
 *
 * The returned function writes the score from `places[first]` to each of the next `scores.length` places.
 */
export function cohesionScorer(
  terms: Terms,
  places: ArrayLike<number>,
  { shares, concentration }: CohesionOptions,
): (first: number, scores: Float64Array) => void {
  const { ids } = terms;
  const repeats = findRepeats(terms, shares, concentration);
  const lengthCosts = [0];
  // How often each term occurs before `passed`. Calls that move forwards cost only the tokens between them.
  const earlier = new Int32Array(terms.hashes.length);
  let passed = 0;
  return (first, scores) => {
    const start = places[first];
    for (; passed < start; passed++) earlier[ids[passed]]++;
    while (passed > start) earlier[ids[--passed]]--;
    const { countedBefore, repeatsBefore } = repeats;
    let gain = 0;
    for (let step = 0; step < scores.length; step++) {
      const end = places[first + step + 1];
      gain += gainOf(repeats, earlier, repeatsBefore[places[first + step]], repeatsBefore[end]);
      const length = countedBefore[end] - countedBefore[start];
      for (let known = lengthCosts.length - 1; known < length; known++)
        lengthCosts.push(lengthCosts[known] + Math.log1p(known / concentration));
      scores[step] = gain - lengthCosts[length];
    }
  };
}

/** The tokens whose term has occurred before, which alone can gain, in the order of the text. */
interface Repeats {
  terms: Int32Array;
  /** How often the term has occurred before. */
  ranks: Int32Array;
  /** What each earlier occurrence within a story adds to the term's odds. */
  worths: Float32Array;
  /** Before each token of the text: how many repeats, and how many tokens that count. */
  repeatsBefore: Int32Array;
  countedBefore: Int32Array;
}

function findRepeats({ ids, hashes }: Terms, shares: Float32Array, concentration: number): Repeats {
  const [terms, ranks, repeatsBefore, countedBefore] = [0, 1, 2, 3].map(() => new Int32Array(ids.length + 1));
  const worths = new Float32Array(ids.length);
  const counts = new Int32Array(hashes.length);
  for (let token = 0, repeat = 0; token < ids.length; token++) {
    const term = ids[token];
    const isCounted = shares[term] > 0;
    if (isCounted && counts[term]++ > 0) {
      terms[repeat] = term;
      ranks[repeat] = counts[term] - 1;
      worths[repeat++] = 1 / (concentration * shares[term]);
    }
    repeatsBefore[token + 1] = repeat;
    countedBefore[token + 1] = countedBefore[token] + Number(isCounted);
  }
  return { terms, ranks, worths, repeatsBefore, countedBefore };
}

/** One logarithm serves a whole product, taken before the product can overflow. */
function gainOf({ terms, ranks, worths }: Repeats, earlier: Int32Array, from: number, to: number): number {
  let gain = 0;
  let product = 1;
  for (let repeat = from; repeat < to; repeat++) {
    product *= 1 + (ranks[repeat] - earlier[terms[repeat]]) * worths[repeat];
    if (product < 1e200) continue;
    gain += Math.log(product);
    product = 1;
  }
  return gain + Math.log(product);
}
