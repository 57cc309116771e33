import { inverseFrequencies, slidingSimilarity } from "@storyseam/text";
import type { Analysis } from "../analysis.ts";
import { quantile } from "../sorted.ts";
import { perAnalysis } from "./memo.ts";
import { placesOf, toThousandths } from "./places.ts";

const WINDOW_WORDS = 100;
const DOCUMENT_WORDS = 40;

/** How alike the words on the two sides of a candidate are. */
export interface SimilarityPoint {
  /** In seconds, or for untimed text in lines. */
  place: number;
  /** The tf-idf cosine of the 100 words before and after, from 0 to 1. */
  similarity: number;
}

export const similaritiesOf: (analysis: Analysis) => { cosine: Float32Array; median: number } = perAnalysis(
  ({ text }) => {
    if (!text) return { cosine: new Float32Array(), median: Number.NaN };
    const { terms, tokensPerWord } = text.wording;
    const { cosine } = slidingSimilarity(terms, text.tokens, {
      windowLength: Math.round(WINDOW_WORDS * tokensPerWord),
      weights: inverseFrequencies(terms, Math.round(DOCUMENT_WORDS * tokensPerWord)),
      dampen: true,
    });
    return { cosine, median: quantile(cosine, 0.5) };
  },
);

/** The similarity at each candidate, whose valleys are changes of vocabulary. Empty for audio alone. */
export function similarityCurve(analysis: Analysis): SimilarityPoint[] {
  const places = placesOf(analysis, analysis.places);
  return Array.from(similaritiesOf(analysis).cosine, (cosine, candidate) => ({
    place: places[candidate],
    similarity: toThousandths(cosine),
  }));
}
