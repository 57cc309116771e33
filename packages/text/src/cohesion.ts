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
  const counts = new Int32Array(terms.hashes.length);
  const perRepeat = shares.map((share) => (share > 0 ? 1 / (concentration * share) : 0));
  return (first, scores) => {
    let token = places[first];
    let length = 0;
    let score = 0;
    for (let step = 0; step < scores.length; step++) {
      // One logarithm serves a whole product, taken before the product can overflow.
      let gain = 1;
      let cost = 1;
      for (const end = places[first + step + 1]; token < end; token++) {
        const term = ids[token];
        if (perRepeat[term] === 0) continue;
        gain *= 1 + counts[term]++ * perRepeat[term];
        cost *= 1 + length++ / concentration;
        if (gain + cost < 1e200) continue;
        score += Math.log(gain / cost);
        gain = cost = 1;
      }
      score += Math.log(gain / cost);
      scores[step] = score;
    }
    while (token > places[first]) counts[ids[--token]] = 0;
  };
}
